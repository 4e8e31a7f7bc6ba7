"""Train the cat's Go network. Stop it at any time; it resumes from its checkpoint."""

import argparse
from pathlib import Path

from tools.training.distillation import BUILD, Distillation, add_sources
from tools.training.student import SHAPE, Student
from tools.training.trainer import Trainer

CHECKPOINT = Path(__file__).with_name("checkpoint.pt")

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.training", description=__doc__)
    add_sources(parser)
    parser.add_argument("--minutes", type=float, required=True, help="to reach in all")
    parser.add_argument("--checkpoint", type=Path, default=CHECKPOINT)
    parser.add_argument("--network", type=Path, default=BUILD / "go.onnx")
    arguments = parser.parse_args()
    distillation = Distillation(arguments)
    trainer = Trainer(arguments.checkpoint, Student(SHAPE).to(distillation.device))
    distillation.teach([trainer], arguments.minutes * 60)
    distillation.export(trainer, arguments.network)
