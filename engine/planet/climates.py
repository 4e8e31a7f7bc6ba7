"""The kinds of planet. A seed's climate decides how much is sea, sand and snow, and what grows."""

from dataclasses import dataclass, field

Shares = dict[str, float]  # The chance that each kind of prop takes a free place.


@dataclass(frozen=True, eq=False)
class Climate:
    name: str
    woods: Shares
    fields: Shares = field(default_factory=lambda: {"rock": 0.05, "bush": 0.07})
    shore: Shares = field(default_factory=lambda: {"palm": 0.2, "rock": 0.07})
    highlands: Shares = field(default_factory=lambda: {"pine": 0.4, "rock": 0.15})
    sea_share: float = 0.36
    beach: float = 0.36  # The height up to which the ground is sand.
    snow_line: float = 5.9
    lowest_path: float = 0.75  # Below zero, a path crosses the sea as a bar that can be waded.


SPRING = Climate("spring", woods={"blossom": 0.14, "oak": 0.5, "pine": 0.24, "bush": 0.12})
AUTUMN = Climate(
    "autumn",
    woods={"maple": 0.36, "birch": 0.3, "oak": 0.14, "pine": 0.1, "bush": 0.1},
    shore={"rock": 0.12},
)
DESERT = Climate(
    "desert",
    woods={"cactus": 0.35, "rock": 0.12, "bush": 0.1},
    fields={"cactus": 0.07, "rock": 0.07},
    shore={"palm": 0.5},
    highlands={"cactus": 0.1, "rock": 0.25},
    sea_share=0.16,
)
ISLANDS = Climate(
    "islands",
    woods={"palm": 0.6, "blossom": 0.1, "bush": 0.3},
    fields={"palm": 0.15, "bush": 0.1, "rock": 0.05},
    highlands={"palm": 0.2, "rock": 0.2},
    sea_share=0.68,
    beach=0.7,
    lowest_path=-0.3,
)
SNOW = Climate("snow", woods={"pine": 0.85, "rock": 0.1}, shore={"rock": 0.15}, snow_line=0.25)
CLIMATES = (SNOW, SPRING, AUTUMN, DESERT, ISLANDS)


def climate_of(seed: int) -> Climate:
    # A sixth climate would change every saved planet, unless only new seeds could choose it.
    return CLIMATES[seed % len(CLIMATES)]
