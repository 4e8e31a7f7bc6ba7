import gzip
from pathlib import Path
from random import Random

import numpy as np
import pytest
from support.go import at, play
from support.katago import tiny_network

from engine.core.onnx import open_model
from engine.go.ai.benson import secure_areas
from engine.go.ai.features import POINTS_PER_UNIT
from engine.go.ai.katago.inputs import inputs_for_katago
from engine.go.ai.katago.model import read_model
from engine.go.ai.ladders import starts_ladder
from engine.go.ai.loading import open_network
from engine.go.ai.network import Evaluator, probabilities
from engine.go.ai.network_files import BadNetwork, NetworkFile
from engine.go.board import cells_from, diagram
from engine.go.position import Position
from engine.go.setup import Setup
from tools.training.games import Game


@pytest.mark.parametrize(
    ("name", "lead", "choice", "chance", "owned"),
    [  # As KataGo 1.17's kata-raw-nn gives them.
        ("b7c96h3tfrs-test5-cnorm", -11.840, 23, 0.3111, -17.357),
        ("b7c96h6kv3qk32v16tflrs-fson-bnh", -11.206, 23, 0.3600, -17.258),
        ("g170-b6c96-s175395328-d26788732", -6.602, 37, 0.4502, -19.617),
    ],
)
def test_a_network_answers_as_it_does_in_katago(
    shared, tmp_path, name, lead, choice, chance, owned
):
    model = read_model(shared / f"go/training/{name}.bin.gz", is_quantized=False)
    (tmp_path / "model.onnx").write_bytes(model.SerializeToString())
    game = Game(7, komi=7.5)
    for move in ("D4", "D3", "C3", "E3", "E4", "A1", "B1"):
        game.play(at(move, 7))
    planes, facts = game.katago_inputs()
    inputs = {"planes": planes[None], "facts": facts[None]}
    policy, _, score, ownership = open_model(tmp_path / "model.onnx").run(None, inputs)
    is_empty = np.append(planes[1] + planes[2] == 0, True)
    chances = probabilities(np.where(is_empty, policy[0], -np.inf))
    found = score[0] * POINTS_PER_UNIT, chances.argmax(), chances.max(), ownership.sum()
    assert found == pytest.approx((lead, choice, chance, owned), abs=1e-3)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"(;SZ[19])", "no KataGo network"),
        (gzip.compress(b"Dear diary, today I played Go"), "no KataGo network"),
        (gzip.compress(b"name 8 22 19 trunk 6")[:-12], "cut short"),
        (gzip.compress(b"name 8 22 19 trunk 6 9 9 9 9 9 conv 3 3 22 9 1 1 0.5 0.25"), "cut short"),
        (gzip.compress(b"name 5 22 14"), "too old"),
        (gzip.compress(b"name 18 22 19"), "too new"),
    ],
    ids=["record", "text", "cut", "few weights", "old", "new"],
)
def test_a_file_that_is_no_usable_network_is_refused_with_the_cause(tmp_path, content, cause):
    (tmp_path / "network.bin.gz").write_bytes(content)
    with pytest.raises(BadNetwork, match=cause):
        read_model(tmp_path / "network.bin.gz")


@pytest.mark.parametrize("name", ["~no such user/b18.bin.gz", "b18\0.bin.gz"])
def test_a_path_that_can_lead_nowhere_is_refused(name):
    with pytest.raises(BadNetwork):
        NetworkFile.at(Path(name))


OPENING = play(Position.start(Setup(9)), "E5 C4 D3")


def opened(path, content):
    path.write_bytes(content)
    return open_network(NetworkFile.at(path), 1)


def test_text_binary_and_unpacked_files_give_one_opinion_close_to_that_in_floats(tmp_path):
    contents = tiny_network(), tiny_network(as_text=True), gzip.decompress(tiny_network())
    networks = [opened(tmp_path / f"{n}.gz", content) for n, content in enumerate(contents)]
    (lead,) = {network.opinion(OPENING).lead for network in networks}
    exact = read_model(tmp_path / "0.gz", is_quantized=False)
    (tmp_path / "exact.onnx").write_bytes(exact.SerializeToString())
    in_floats = Evaluator(tmp_path / "exact.onnx", inputs_for_katago).opinion(OPENING, 2).lead
    assert lead != in_floats
    assert lead == pytest.approx(in_floats, rel=0.05)


def test_a_damaged_cache_is_made_again(tmp_path):
    opened(path := tmp_path / "tiny.bin.gz", tiny_network(lead=7)).file.write_bytes(b"fur")
    open_network.cache_clear()
    assert open_network(NetworkFile.at(path), 1).opinion(OPENING).lead == pytest.approx(7)


def test_a_mangled_network_is_read_or_refused_but_never_crashes(tmp_path):
    random, words = Random(0), gzip.decompress(tiny_network(as_text=True)).split()
    headers = [place for place, word in enumerate(words) if b"." not in word]
    refused = 0
    for _ in range(40):
        mangled = list(words)
        mangled[random.choice(headers)] = random.choice([b"", b"0", b"2", b"9999999", b"nan"])
        (path := tmp_path / "network.txt").write_bytes(b" ".join(mangled))
        try:
            read_model(path)
        except BadNetwork:
            refused += 1
    assert 10 < refused < 40


def test_stones_inside_a_group_that_can_never_be_captured_count_as_its_area():
    cells = cells_from([". O X . X", "X X X X X", ". . . . .", "O O O O O", ". X . . ."])
    assert diagram(secure_areas(cells), 5) == ["XXXXX", "XXXXX", ".....", "OOOOO", ".X..."]


def test_a_chain_that_can_be_caught_only_through_a_ko_is_not_in_a_ladder():
    cells = cells_from([". . . . .", ". . . . .", "X X X . .", "O O X X .", ". O . O X"])
    assert starts_ladder(cells, at("A2", 5), at("C1", 5))
    cells = cells_from([". . . . .", ". . . . .", "X X X X .", "O O O X .", ". O . O X"])
    assert not starts_ladder(cells, at("A2", 5), at("C1", 5))
