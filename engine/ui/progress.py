"""A dialog that shows how far a job has come, and can cancel it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pygame
from pygame import FRect

from engine.core.access import enlarged
from engine.core.translation import _
from engine.core.worker import Job, JobRunner, Worker
from engine.input.commands import InDialog
from engine.ui.scene import Modal
from engine.ui.sheet import BUTTON_HEIGHT, Button, Sheet, button, press

SIZE, POLLING_SECONDS = (440, 150), 0.05


@dataclass(frozen=True)
class _ProgressPanel:
    title: str
    text: str
    share: float
    cancel: Button

    def lay_out(self, sheet: Sheet) -> None:
        inside = FRect(0, 0, enlarged(SIZE[0]), SIZE[1]).move_to(center=sheet.window.center)
        sheet.card(inside.inflate(56, 48), "dialog", radius=18)
        sheet.text(self.title, 26, "accent", bold=True, topleft=inside.topleft)
        sheet.text(self.text, fit=inside.width, topleft=(inside.left, inside.top + 46))
        sheet.box(track := FRect(inside.left, inside.top + 82, inside.width, 12), "lit", radius=6)
        sheet.box(FRect(track.topleft, (max(track.width * self.share, 12), 12)), "accent", radius=6)
        sheet.row([self.cancel], inside.right, inside.bottom - BUTTON_HEIGHT, ends=True)


class ProgressDialog(Modal):
    """`finish` gets the job, with its answer or its error, unless it is cancelled first."""

    def __init__(
        self, title: str, text: str, worker: Worker, job: Job, finish: Callable[[Job], Any]
    ) -> None:
        self._title, self._text, self._job, self._finish = title, text, job, finish
        self._runner = JobRunner(worker)
        self._runner.start(job)

    def update(self) -> float:
        if self._runner.poll() is not None or self._job.error:
            self.close()
            self._finish(self._job)
        return POLLING_SECONDS

    def close(self) -> None:
        super().close()
        self._runner.cancel()

    def panel(self) -> _ProgressPanel:
        cancel = Button(_("Cancel"), self.close)
        return _ProgressPanel(self._title, self._text, round(self._job.progress, 2), cancel)

    def handle(self, event: pygame.Event) -> None:
        press([button(InDialog.CLOSE, self.close)], event)
