import re
from pathlib import Path

import numpy as np
import pygame
from support.tables import GoSitter

from engine.app.games import GO

TOUR = Path(__file__).parents[2] / "docs/tour.md"


def test_the_tours_ripple_spreads_from_a_stone_and_goes(app, tmp_path, monkeypatch):
    (example,) = re.findall(r"```python\n(.*?)```", TOUR.read_text("utf-8"), re.DOTALL)
    (tmp_path / "ripple.py").write_text(example)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(vars(GO), "view", "ripple:RipplingView")
    (sitter := GoSitter(app)).start()
    sitter.click(stone := sitter.pixel("E5"))

    def reach_after(seconds):
        sitter.scene.update(seconds)
        picture = pygame.surfarray.array3d(app.loop.picture()).astype(int)
        ring = np.argwhere(abs(picture - (0x4F, 0xD8, 0xFF)).max(2) < 8)
        distances = np.linalg.norm(ring - stone, axis=1)
        return distances[distances < 100].max(initial=0)

    early, late, after = map(reach_after, (0.2, 0.4, 0.2))
    assert 0 < 2 * early < late
    assert after == 0
