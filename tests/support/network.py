"""The built-in network, on one thread so that searches repeat."""

from engine.go.ai.network import Evaluator
from engine.go.ai.network_files import BUILT_IN

network = Evaluator(BUILT_IN)
