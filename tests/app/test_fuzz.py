"""The settings and GTP, fed nonsense. The record readers and Khet's protocol have their own."""

import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st
from support.gtp import response
from support.network import network

from engine.app.games import GAMES, GO
from engine.app.terms import HEAD_STARTS, last_terms
from engine.core.disk import Disk
from engine.core.settings import PREFERENCES, Settings
from engine.go.ai.strength import strength_at
from engine.go.gtp import Engine
from engine.match.history import history_form, released_form
from engine.planet import progress

RESULTS = history_form(list(GAMES)), released_form(list(GAMES))
FORMS = [PREFERENCES, *RESULTS, progress.FORM, *(game.form for game in GAMES.values())]
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2)
    ),
    max_leaves=6,
)
SAVED = st.fixed_dictionaries(
    {},
    optional={
        form.name: ANY_JSON
        | st.dictionaries(st.sampled_from([o.name for o in form.options]), ANY_JSON)
        for form in FORMS
    },
)
WORDS = ["b", "W", "A1", "b2", "C3", "Z25", "pass", "resign", "dead", "0", "2", "3", "5", "-1"]
WORDS += ["26", "7.5", "1e9", "nan", "9" * 30, "\0", "é", "#", "."]


@given(SAVED)
def test_any_settings_file_gives_only_allowed_values(tmp_path_factory, saved):
    path = tmp_path_factory.mktemp("profile") / "settings.json"
    path.write_text(json.dumps(saved))
    loaded = Settings(path, FORMS, Disk(lambda notice: None))
    assert all(o.allows(loaded[form][o.name]) for form in FORMS for o in form.options)


def test_an_unknown_name_in_the_settings_is_no_term_of_a_game(tmp_path):
    saved = {"go": {"name": 7}, "head_starts": {"go": {"capture_goal": [], "handicap": 2}}}
    (path := tmp_path / "settings.json").write_text(json.dumps(saved))
    loaded = Settings(path, [*FORMS, HEAD_STARTS], Disk(lambda notice: None))
    assert last_terms(loaded, GO) == GO.form.defaults() | {"handicap": 2}


@settings(max_examples=60)
@given(st.data())
def test_every_gtp_line_gets_one_well_formed_answer(data):
    engine = Engine(network, lambda size: replace(strength_at(10, size), visits=8), seed=1)
    commands = engine.do_list_commands().split() + ["play", "genmove"] * 6
    line = st.tuples(st.sampled_from(commands), st.lists(st.sampled_from(WORDS), max_size=3))
    response(engine, f"boardsize {data.draw(st.sampled_from([2, 3, 5]))}")
    for command, words in data.draw(st.lists(line, min_size=10, max_size=40)):
        answer = response(engine, " ".join([command, *words]))
        assert answer[0] in "=?"
        assert answer.index("\n\n") == len(answer) - 2
