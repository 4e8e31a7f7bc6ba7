from engine.core.scene_cache import begin_scene, empty_unused, scene_cache


def test_a_scene_keeps_what_it_uses_and_lets_the_rest_go():
    board, sky = (scene_cache(maxsize=2)(lambda: object()) for _ in range(2))
    old_board, old_sky = board(), sky()
    begin_scene()
    sky()
    empty_unused()
    assert (board() is old_board, sky() is old_sky) == (False, True)
