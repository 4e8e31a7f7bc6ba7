import lzma

import numpy as np
import pytest
from support.network import network

from engine.core.onnx import open_model
from engine.go.ai.katago.model import read_model
from engine.go.ai.moves import sound_moves
from engine.go.ai.situation import situation_of
from engine.go.board import AREA, all_points
from engine.go.position import Position
from engine.go.setup import Setup
from tools.training.games import Game, read_professional_games


def test_no_game_kept_for_measuring_is_trained_on(tmp_path):
    points = [x + y for x in "abcdefghijklmnopqrs" for y in "abcdefghijklmnopqrs"]
    records = [
        "(;SZ[19]" + "".join(f";{'BW'[n % 2]}[{points[first + n]}]" for n in range(60)) + ")"
        for first in range(60)
    ]
    (path := tmp_path / "games.xz").write_bytes(lzma.compress("\n".join(records).encode()))
    trained, held_out = (read_professional_games(path, held_out=flag) for flag in (False, True))
    assert (len(trained), len(held_out)) == (58, 2)
    assert not any(game in trained for game in held_out)


def test_the_network_is_shown_a_game_in_training_as_it_is_at_the_table():
    random, game = np.random.default_rng(1), Game(7, komi=7.5)
    position = Position.start(Setup(7, 7.5, rules="chinese"))
    while moves := sound_moves(position, random.random(AREA)):
        position = position.play(moves[0])
        assert game.play(moves[0])
        assert all(map(np.array_equal, game.features(), network.inputs(situation_of(position))))
    assert sum(position.prisoners.values()) > 0


def test_training_learns_resumes_and_exports_for_any_board(shared, tmp_path):
    torch = pytest.importorskip("torch", reason="needs the training extra")
    from tools.training.export import export
    from tools.training.games import self_play
    from tools.training.losses import losses, total
    from tools.training.replay_buffer import Labeller, ReplayBuffer
    from tools.training.student import OUTPUTS, Student
    from tools.training.trainer import Trainer

    torch.manual_seed(0)
    random, checkpoint = np.random.default_rng(0), tmp_path / "checkpoint.pt"
    teacher = read_model(shared / "go/training/b7c96h3tfrs-test5-cnorm.bin.gz")
    (tmp_path / "teacher.onnx").write_bytes(teacher.SerializeToString())
    labeller = Labeller(tmp_path / "teacher.onnx", [self_play(5, random) for _ in range(8)])
    labeller.label_into(ReplayBuffer(tmp_path, 5, random))
    reopened = ReplayBuffer(tmp_path, 5, random)
    assert reopened.labelled == 8
    batch, trainer = reopened.draw(8), Trainer(checkpoint, student := Student())
    before = losses(student, batch, torch.float32)["policy"]
    for _ in range(20):
        trainer.step([total(losses(student, batch, torch.float32), batch)], share_left=1)
    assert losses(student, batch, torch.float32)["policy"] < before

    trainer.save()
    resumed = Trainer(checkpoint, Student())
    assert resumed.steps == 20
    assert all(map(torch.equal, resumed.averaged.parameters(), trainer.averaged.parameters()))

    export(
        resumed.averaged,
        OUTPUTS,
        [(batch.planes.numpy(), batch.facts.numpy())],
        tmp_path / "go.onnx",
    )
    planes, facts = Game(9, komi=7.5).features()
    inputs = {"planes": planes[None], "facts": facts[None]}
    policy = open_model(tmp_path / "go.onnx").run(["policy"], inputs)[0]
    assert policy.shape == (1, len(all_points(9)) + 1)
