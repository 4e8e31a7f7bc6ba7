"""Train students of several shapes side by side, for the same number of steps, to compare them."""

import argparse
from pathlib import Path

from tools.training.distillation import BUILD, Distillation, add_sources
from tools.training.student import Shape, Student
from tools.training.trainer import Trainer

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.training.trials", description=__doc__)
    add_sources(parser)
    about = "blocks, channels and layers of attention, such as 6x64x2"
    parser.add_argument("shapes", nargs="+", help=about)
    parser.add_argument("--minutes", type=float, required=True, help="for all of them together")
    parser.add_argument("--out", type=Path, default=BUILD)
    arguments = parser.parse_args()
    distillation = Distillation(arguments)
    students = {name: Student(Shape(*map(int, name.split("x")))) for name in arguments.shapes}
    trainers = {
        name: Trainer(arguments.out / f"{name}.pt", student.to(distillation.device))
        for name, student in students.items()
    }
    distillation.teach(list(trainers.values()), arguments.minutes * 60)
    for name, trainer in trainers.items():
        distillation.export(trainer, arguments.out / f"{name}.onnx")
