import lzma
from functools import partial

import numpy as np
import pytest
from support.network import network

from engine.core.onnx import open_model
from engine.go.ai.features import FACTS, PLANES
from engine.go.ai.katago.model import read_model
from engine.go.ai.moves import sound_moves
from engine.go.ai.situation import situation_of
from engine.go.board import AREA, all_points
from engine.go.position import Position
from engine.go.setup import Setup
from tools.training.games import Game, read_professional_games

TEACHER = "b7c96h3tfrs-test5-cnorm.bin.gz"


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


def test_a_teacher_gives_the_same_labels_in_pytorch_as_in_the_runtime(shared):
    torch = pytest.importorskip("torch", reason="needs the training extra")
    from tools.training.teacher import TorchGraph

    model = read_model(shared / "go/training" / TEACHER, is_quantized=False)
    graph, game = TorchGraph(model, torch.device("cpu"), torch.float32), Game(7, komi=7.5)
    for point in all_points(7)[[16, 17, 24]]:
        game.play(point)
        planes, facts = (each[None] for each in game.katago_inputs())
        labels = open_model(model.SerializeToString()).run(None, {"planes": planes, "facts": facts})
        for ours, theirs in zip(graph(*map(torch.tensor, (planes, facts))), labels, strict=True):
            assert ours.numpy() == pytest.approx(theirs, abs=1e-3)


def test_a_position_and_its_labels_are_turned_together(tmp_path):
    torch = pytest.importorskip("torch", reason="needs the training extra")
    from tools.training.replay_buffer import PLANE_STEPS, ReplayBuffer

    buffer, marks = ReplayBuffer(tmp_path, 3, 4, torch.device("cpu")), torch.arange(9.0)[None]
    planes, policy = marks.view(1, 1, 3, 3).expand(1, PLANES, 3, 3), torch.arange(10.0)[None]
    buffer.add(planes, torch.zeros(1, FACTS), policy, torch.zeros(1), torch.zeros(1), marks)
    batch = buffer.draw(200)
    assert len(batch.ownership.unique(dim=0)) == 8
    assert torch.allclose(batch.planes[:, 5].flatten(1) * PLANE_STEPS, batch.ownership)
    assert torch.equal(batch.policy[:, :-1], batch.ownership)
    assert (batch.policy[:, -1] == 9).all()


def test_training_learns_resumes_and_exports_for_any_board(shared, tmp_path):
    torch = pytest.importorskip("torch", reason="needs the training extra")
    from tools.training.export import export
    from tools.training.games import self_play
    from tools.training.labeller import Labeller
    from tools.training.losses import losses, total
    from tools.training.replay_buffer import ReplayBuffer
    from tools.training.student import OUTPUTS, Shape, Student
    from tools.training.teacher import open_teacher
    from tools.training.trainer import Trainer

    torch.manual_seed(0)
    device, checkpoint, shape = torch.device("cpu"), tmp_path / "checkpoint.pt", Shape(2, 32, 1)
    teacher = open_teacher(shared / "go/training" / TEACHER, device)
    Labeller(partial(self_play, 5), 5, 8).label_into(ReplayBuffer(tmp_path, 5, 20, device), teacher)
    reopened = ReplayBuffer(tmp_path, 5, 20, device)
    assert reopened.labelled == 8
    batch, trainer = reopened.draw(8), Trainer(checkpoint, student := Student(shape))
    before = total(losses(student, batch))
    for _ in range(20):
        trainer.schedule(share_left=1)
        trainer.learn(total(losses(student, batch)))
    assert total(losses(student, batch)) < before

    trainer.save()
    resumed = Trainer(checkpoint, Student(shape))
    assert resumed.steps == 20
    assert all(map(torch.equal, resumed.averaged.parameters(), trainer.averaged.parameters()))

    samples = [(batch.planes.numpy(), batch.facts.numpy())]
    export(resumed.averaged, OUTPUTS, samples, tmp_path / "go.onnx")
    planes, facts = Game(9, komi=7.5).features()
    inputs = {"planes": planes[None], "facts": facts[None]}
    policy = open_model(tmp_path / "go.onnx").run(["policy"], inputs)[0]
    assert policy.shape == (1, len(all_points(9)) + 1)
