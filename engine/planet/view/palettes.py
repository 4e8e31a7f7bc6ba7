"""The colours of each climate."""

from dataclasses import dataclass, replace

Ramp = tuple[str, str]  # In the shade, and in the light.


@dataclass(frozen=True)
class Palette:
    grass: tuple[str, str, str] = ("93cf58", "57ab55", "c2dc66")  # Open, wooded and sunny.
    sand: Ramp = ("f3d79a", "fdeab6")
    rock: Ramp = ("8f8ba3", "c3bdc6")
    path: str = "dcb47c"
    water: tuple[str, str, str] = ("1f6fd0", "2fb3e6", "8af0dc")  # From deep to shallow.
    leaves: Ramp = ("2f8a4c", "a4dc58")
    needles: Ramp = ("1f6e58", "5fc07e")
    flowers: tuple[str, ...] = ("ffffff", "ffd84a", "ff8fb0", "b79cff", "ff6b57")
    shade: tuple[float, ...] = (0.02, 0.06, 0.14, 0.35)  # Premultiplied.
    is_snowy: bool = False  # Set for a prop that stands in snow.


_SPRING = Palette()
PALETTES = {
    "spring": _SPRING,
    "autumn": replace(
        _SPRING,
        grass=("d2b955", "d08a42", "e6d272"),
        path="b98a62",
        shade=(0.1, 0.03, 0.07, 0.32),
        water=("27589c", "3a93b8", "93d6c4"),
        leaves=("b85a24", "ffb53c"),
        needles=("2a5f4e", "6aa56a"),
        flowers=("fff1d6", "c58cf0", "e8503c"),
    ),
    "desert": replace(
        _SPRING,
        grass=("a6c85a", "79b356", "c9d66c"),
        sand=("eeab66", "fcd592"),
        rock=("b5603f", "e39d6c"),
        path="c98655",
        shade=(0.11, 0.03, 0.1, 0.32),
        water=("178cb8", "2cc4cf", "9af2d6"),
        leaves=("6f8a48", "c2cc72"),
        flowers=("ff6fa5", "ffd84a", "ffffff"),
    ),
    "islands": replace(
        _SPRING,
        grass=("6fd462", "35b065", "aee66a"),
        sand=("fbe8bc", "fff7dc"),
        rock=("6f7080", "a5a2ab"),
        water=("1580dc", "19cfe0", "a6fbe2"),
        leaves=("1c9455", "86e45c"),
        flowers=("ff4f6e", "ffb02e", "ffffff", "ff8fd0"),
    ),
    "snow": replace(
        _SPRING,
        grass=("93c47c", "6aa878", "b9d68e"),
        sand=("c9c4c4", "e6e0d6"),
        rock=("777c9c", "adb2c8"),
        path="bfb4b8",
        water=("27508f", "4a93c4", "b4e6ee"),
        flowers=("ffffff", "a99cff", "ffe27a"),
        shade=(0.04, 0.11, 0.26, 0.3),
    ),
}
