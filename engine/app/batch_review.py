"""The `review` command: analyses files and folders of games, with no window."""

import json
import math
import os
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from engine.app import exports
from engine.app.batch_results import Results
from engine.app.games import OPENED_SUFFIXES, Game, game_of
from engine.app.review_folder import ReviewFolder, real_path
from engine.app.terminal import printable, refusal
from engine.core.worker import Job, Worker
from engine.go.ai.analysis_notation import ranks_from
from engine.go.ai.network_files import BadNetwork, NetworkFile
from engine.match.analysis import Effort
from engine.match.analysis_plan import Assess, Task, habits_due
from engine.match.errors import UnreadableRecord
from engine.match.game_analysis import DEEPEST, GameAnalysis
from engine.match.record import Record
from engine.match.saves import read_record
from engine.table import analysis_jobs
from engine.table.commentary import Commentary

BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed}<{remaining}"


class JobFailed(RuntimeError):
    """The thinking process gave no answer, and the message says why."""


class _Input(NamedTuple):
    game: Game
    record: Record[Any]
    label: str
    text: bytes  # Of this game alone.


def files_in(paths: Sequence[Path], out: Path | None) -> list[Path]:
    """Return each file once, with each folder's records but for the reviews that `out` holds."""
    found, reviews = [], 0
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112  pathlib would raise on a name that is too long.
            found.append(path)
            continue
        for file in sorted(path.rglob("*")):
            if file.suffix.lower() not in OPENED_SUFFIXES or not os.path.isfile(file):  # noqa: PTH113
                continue
            if out and ReviewFolder(out).holds_review(file):
                reviews += 1
            else:
                found.append(file)
    if reviews:
        print(printable(f"Earlier reviews in {out} are passed over: {reviews}."), file=sys.stderr)
    return list({real_path(file): file for file in found}.values())


class Batch:
    def __init__(self, worker: Worker, files: list[Path], out: Path | None, visits: int) -> None:
        self._worker, self._files, self._visits = worker, files, visits
        self._out = ReviewFolder(out, files) if out else None
        self.results, self.has_failed = Results(), False

    def run(self) -> None:
        for number, path in enumerate(self._files, 1):
            for given in self._games(path):
                label = given.label
                title = printable(f"{number}/{len(self._files)} {label}")
                try:
                    self._review(given, path, title)
                except JobFailed as error:
                    self._fail(printable(f"Cannot review {label}: {error}."))
                except OSError as error:
                    self._fail(printable(f"Cannot write the review of {label}: {error.strerror}."))

    def _fail(self, message: str) -> None:
        self.has_failed = True
        print(message, file=sys.stderr)

    def _games(self, path: Path) -> Iterator[_Input]:
        """Yield each game that opens, and name the others on standard error."""
        try:
            game = game_of(path, content := read_record(path))
            records = iter(game.read_each(content) if game.read_each else [game.read(content)])
        except UnreadableRecord as error:
            self._fail(refusal(path, error))
            return
        first = list(islice(records, 2))
        for place, record in enumerate(chain(first, records)):
            label = f"{path}, game {place + 1}" if len(first) > 1 else str(path)
            if isinstance(record, UnreadableRecord):
                self._fail(refusal(label, record))
            else:
                text = record.collection.texts[place] if record.collection else content
                yield _Input(game, record, label, text)

    def _review(self, given: _Input, path: Path, title: str) -> None:
        game, record = given.game, given.record
        commentary = exports.COMMENTARIES[game](record)
        min_visits = min(self._visits, Effort.LOOK)
        analysis = commentary.analysis(self._worker.settings, min_visits)
        if len(analysis.line) > DEEPEST:
            record.warnings.append(f"Only the first {DEEPEST:,} steps are reviewed.")
        for warning in record.warnings:
            print(printable(f"{given.label}: {warning}"), file=sys.stderr)
        is_quiet = not sys.stderr.isatty()
        with tqdm(
            desc=title, total=1, bar_format=BAR, mininterval=0.5, miniters=0, disable=is_quiet
        ) as bar:
            if due := tuple(
                n for n in analysis.stops if not analysis.findings.has_visits(n, self._visits)
            ):
                self._do(Assess(due, self._visits), analysis, commentary, bar)
            evidence = {}
            if commentary.has_ranks:
                evidence = self._answer(analysis_jobs.job_about(game.rank_job, analysis.stops[-1]))
                analysis.findings.add_ranks(analysis.stops[-1], ranks_from(evidence))
                for task in list(habits_due(analysis)) if self._out else ():
                    self._do(task, analysis, commentary)
            self.results.add(path, analysis, commentary, evidence)
            bar.update(1 - bar.n)
        if self._out:
            self._out.write(
                (path.stem, f"-{record.collection.place + 1}" if record.collection else ""),
                game.suffix,
                f"{analysis.findings.network} {self._visits:d} ".encode() + given.text,
                exports.annotated_record(game, record, min_visits),
                exports.printable_page(game, record, min_visits),
            )

    def _do(
        self,
        task: Task[Any],
        analysis: GameAnalysis[Any],
        commentary: Commentary[Any],
        bar: "tqdm[Any] | None" = None,
    ) -> None:
        answer = self._answer(analysis_jobs.job_for(commentary, task), bar)
        analysis_jobs.store_answer(analysis, task, answer)

    def _answer(self, job: Job, bar: "tqdm[Any] | None" = None) -> Any:
        self._worker.submit(job := replace(job, patience=math.inf))
        while job.answer is None:
            self._worker.wait(1)
            self._worker.collect()
            if job.error:
                self._worker.cancel()
                raise JobFailed(job.error)
            if bar is not None:
                bar.update(0.99 * job.progress - bar.n)
        return job.answer

    def use_network(self, path: Path) -> None:
        """Have that network do the analysis of Go, or raise BadNetwork."""
        file = NetworkFile.at(path)
        job = Job("engine.go.ai.loading:prepare", (file,))
        if not file.converted.exists() and (cause := self._answer(job)):
            raise BadNetwork(cause)
        self._worker.settings["network_file"] = file


def review(arguments: Namespace) -> None:
    if not (files := files_in(arguments.files, arguments.out)):
        sys.exit("There is no game to review there.")
    with closing(Worker()) as worker:
        worker.settings["is_patient"] = True
        batch = Batch(worker, files, arguments.out, arguments.visits or Effort.LOOK)
        try:
            if arguments.network:
                batch.use_network(arguments.network)
        except (BadNetwork, JobFailed) as error:
            sys.exit(refusal(arguments.network, error))
        batch.run()
    results = batch.results
    lines = (
        [json.dumps(results.summary())] if arguments.json else map(printable, results.describe())
    )
    sys.stdout.write("".join(f"{line}\n" for line in lines))
    sys.exit(int(batch.has_failed))
