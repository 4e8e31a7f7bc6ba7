"""The `review` command: analyses files and folders of games, with no window."""

import json
import math
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from tqdm import tqdm

from engine.app import exports
from engine.app.batch_results import Results
from engine.app.games import OPENED_SUFFIXES, Game, game_of
from engine.app.terminal import printable, refusal
from engine.core.files import write_atomically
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
WEIGHING_JOB = "engine.go.ai.rank_estimate:weigh_moves"
LONGEST_STEM = 200  # Bytes.


class JobFailed(RuntimeError):
    """The thinking process gave no answer, and the message says why."""


def files_in(paths: Sequence[Path], out: Path | None) -> list[Path]:
    """Return each file once, with the records in each folder, except those that `out` holds."""
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
            continue
        skipped = out.resolve() if out and path.resolve() in out.resolve().parents else None
        found += [
            file
            for file in sorted(path.rglob("*"))
            if file.suffix.lower() in OPENED_SUFFIXES
            and file.is_file()
            and skipped not in file.resolve().parents
        ]
    return list({file.resolve(): file for file in found}.values())


class Batch:
    def __init__(self, worker: Worker, files: list[Path], out: Path | None, visits: int) -> None:
        self._worker, self._files, self._out, self._visits = worker, files, out, visits
        self._taken = {str(file.resolve()).casefold() for file in files}  # Not to be written.
        self.results, self.has_failed = Results(), False

    def run(self) -> None:
        for number, path in enumerate(self._files, 1):
            for game, record, label in self._games(path):
                title = printable(f"{number}/{len(self._files)} {label}")
                try:
                    self._review(game, record, path, title)
                except JobFailed as error:
                    self._fail(printable(f"Cannot review {label}: {error}."))
                except OSError as error:
                    self._fail(printable(f"Cannot write the review of {label}: {error.strerror}."))

    def _fail(self, message: str) -> None:
        self.has_failed = True
        print(message, file=sys.stderr)

    def _games(self, path: Path) -> Iterator[tuple[Game, Record[Any], str]]:
        """Yield each game that opens, and what to call it."""
        try:
            game = game_of(path, content := read_record(path))
            first = game.read(content)
        except UnreadableRecord as error:
            self._fail(refusal(path, error))
            return
        if not (first.collection and game.read_at):
            yield game, first, str(path)
            return
        for place in range(len(first.collection.titles)):
            label = f"{path}, game {place + 1}"
            try:
                yield game, game.read_at(content, place), label
            except UnreadableRecord as error:
                self._fail(refusal(label, error))

    def _review(self, game: Game, record: Record[Any], path: Path, title: str) -> None:
        commentary = exports.COMMENTARIES[game](record)
        least = min(self._visits, Effort.LOOK)
        analysis = commentary.analysis(self._worker.settings, least)
        if len(analysis.line) > DEEPEST:
            record.warnings.append(f"Only the first {DEEPEST:,} steps are reviewed.")
        for warning in record.warnings:
            print(printable(f"{path}: {warning}"), file=sys.stderr)
        with tqdm(desc=title, total=1, bar_format=BAR, mininterval=0.5, miniters=0) as bar:
            if due := tuple(
                n for n in analysis.stops if not analysis.findings.has(n, self._visits)
            ):
                self._do(Assess(due, self._visits), analysis, commentary, bar)
            evidence = {}
            if commentary.has_ranks:
                evidence = self._answer(analysis_jobs.job_about(WEIGHING_JOB, analysis.stops[-1]))
                analysis.findings.add_ranks(analysis.stops[-1], ranks_from(evidence))
                for task in list(habits_due(analysis)) if self._out else ():
                    self._do(task, analysis, commentary)
            self.results.add(path, analysis, commentary, evidence)
            bar.update(1 - bar.n)
        if self._out:
            self._write(game, record, self._out / path.name, least)

    def _do(
        self,
        task: Task[Any],
        analysis: GameAnalysis[Any],
        commentary: Commentary[Any],
        bar: "tqdm[Any] | None" = None,
    ) -> None:
        answer = self._answer(analysis_jobs.job_for(commentary, task), bar)
        analysis_jobs.learn(analysis, task, answer)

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

    def _write(self, game: Game, record: Record[Any], like: Path, least: int) -> None:
        stem = like.stem.encode(errors="ignore")[:LONGEST_STEM].decode(errors="ignore")
        place = f"-{record.collection.place + 1}" if record.collection else ""
        writers = {
            game.suffix: exports.annotated_record,
            exports.PAGE_SUFFIX: exports.printable_page,
        }
        for attempt in count(1):
            name = f"{stem}{place}-review{f'-{attempt}' if attempt > 1 else ''}"
            targets = {like.with_name(name + suffix): write for suffix, write in writers.items()}
            keys = {str(target.resolve()).casefold() for target in targets}
            if self._taken.isdisjoint(keys):
                break
        self._taken |= keys
        for target, write in targets.items():
            write_atomically(target, write(game, record, least))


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
