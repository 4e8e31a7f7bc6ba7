import numpy as np
import pytest

from engine.actors.cat.model import CatModel
from engine.actors.dog import anatomy
from engine.actors.dog.hats import HATS
from engine.actors.dog.model import Gait, shared_model
from engine.actors.dog.outfit import Outfit
from engine.actors.dog.scarves import SCARVES
from engine.actors.gestures import GESTURES
from engine.actors.pose import Pose
from engine.render.mesh import POSITION
from engine.render.space import IDENTITY, apply

BARE = Outfit(None, None)
POSES = (
    (Pose(turn=40, nod=-27), Gait()),
    (Pose(stand=1), Gait(0.3, 2)),
    (Pose(stand=1).plus(GESTURES["dig"].pose(0.3)), Gait()),
)


@pytest.mark.parametrize("name", [*HATS, *SCARVES])
def test_a_garment_touches_the_dog_and_shows_in_every_pose(name):
    outfit, shape = (
        (Outfit(name, None), anatomy.head) if name in HATS else (Outfit(None, name), anatomy.body)
    )
    for at, gait in POSES:
        bare = shared_model().figure(at, IDENTITY, gait, outfit=BARE)
        worn = set(shared_model().figure(at, IDENTITY, gait, outfit=outfit)) - set(bare)
        points = np.vstack([apply(item.matrix, item.mesh.vertices[:, POSITION]) for item in worn])
        wearer = (
            bare[0] if name in HATS else bare[-9]
        )  # The body comes just before the legs and paws.
        gaps = shape(apply(np.linalg.inv(wearer.matrix), points))
        assert gaps.min() < 0
        assert (gaps > 0).mean() > 0.6


def triangles(items):
    return sum(len(item.mesh.triangles) for item in items)


def test_the_dog_costs_no_more_to_draw_than_the_cat():
    dog = shared_model().figure(Pose(stand=1, mouth=1), IDENTITY, Gait(0.3, 2))
    assert triangles(dog) <= triangles(CatModel().figure(Pose(), IDENTITY).items)


def test_a_cape_flies_at_a_run():
    def height(wind):
        return Outfit(scarf="cape").parts(wind, 0)[1][0][0].vertices[:, POSITION][:, 1].mean()

    assert height(1) > height(0) + 0.2


def test_an_unknown_garment_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="no hat is called 'cape': choose from party_hat"):
        Outfit(hat="cape")
