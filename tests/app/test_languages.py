"""The catalogues that we ship, the setting, and the tool that checks them."""

from dataclasses import replace
from datetime import datetime

import pygame
import pytest
from babel.messages import Message
from support.tables import GoSitter

from engine.app import language
from engine.app.courses import COURSES
from engine.app.games import GAMES, GO
from engine.core import settings, translation
from engine.core.translation import NC_, _, anew, ngettext, number, sentences
from engine.core.worker import Job
from engine.go.actions import Count, Play
from engine.go.board import PASS
from engine.render import writing
from engine.ui.bars import Bar
from engine.ui.sheet import Button, Sheet
from tools.translations import catalogues, screens
from tools.translations.overflow import Watcher

SHIPPED = translation.translated()
FRENCH = r"""
msgid ""
msgstr "Language: fr\nPlural-Forms: nplurals=2; plural=(n > 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

msgid "Walk"
msgstr "Balade"

msgid "Done"
msgstr "Terminé"

#, fuzzy
msgid "Quit"
msgstr "Quitte"

msgctxt "folder"
msgid "Home"
msgstr "Dossier personnel"

msgid "a stone"
msgid_plural "stones"
msgstr[0] "pierre"
msgstr[1] "pierres"
"""

if SHIPPED:

    @pytest.mark.parametrize("code", SHIPPED)
    def test_a_catalogue_is_complete_and_fits_the_main_screens(app, code):
        """`python -m tools.translations --screens` makes room for new texts, and says the same."""
        assert list(catalogues.faults(catalogues.updated(code))) == []
        translation.speak(code)
        assert screens.overflows(app) == []

    def test_the_largest_text_fits_in_the_wordiest_language(app):
        app.settings.change(settings.PREFERENCES, {"text_size": settings.TEXT_SIZES[-1]})
        translation.speak("de")
        assert screens.overflows(app) == []


@pytest.fixture
def french(tmp_path, monkeypatch):
    (tmp_path / "fr.po").write_text(FRENCH, "utf-8")
    monkeypatch.setattr(translation, "FOLDER", tmp_path)
    translation.catalogue.cache_clear()
    yield
    translation.catalogue.cache_clear()
    translation.speak("en")


def test_contexts_and_plurals_are_followed_and_english_fills_the_gaps(french):
    translation.speak("fr")
    assert (_(NC_("folder", "Home")), _("Home"), _("Quit")) == ("Dossier personnel", "Home", "Quit")
    assert [ngettext("a stone", "stones", n) for n in range(3)] == ["pierre", "pierre", "pierres"]


@pytest.mark.parametrize(
    ("wanted", "setting", "spoken"),
    [
        ("fr_CA.UTF-8", "system", "fr"),
        ("sv:fr", "system", "fr"),
        ("en_GB:fr", "system", "en"),
        ("C", "system", "en"),
        ("fr", "en", "en"),
    ],
)
def test_the_system_decides_unless_the_player_has(french, monkeypatch, wanted, setting, spoken):
    monkeypatch.setenv("LANGUAGE", wanted)
    language.follow(setting, language.system_locales())
    assert translation.language() == spoken


def test_the_setting_takes_effect_at_once(app, french, monkeypatch):
    def labels():
        return {button.label for button, _area in app.loop.interface.buttons()}

    option = replace(settings.LANGUAGE, choices=("system", "fr"), lines={})
    monkeypatch.setattr(
        "engine.app.dialogs.PREFERENCES", replace(settings.PREFERENCES, options=(option,))
    )
    sitter = GoSitter(app)
    app.show_title()
    sitter.push("Settings")
    sitter.keys(pygame.K_RIGHT)
    sitter.push("Terminé")
    assert "Balade" in labels()


@pytest.mark.parametrize(
    ("code", "written"),
    [("en", "6.5 1,200"), ("de", "6,5 1.200"), ("fr", "6,5 1\xa0200"), ("ja", "6.5 1,200")],
)
def test_numbers_are_written_as_the_language_does_and_names_are_left_alone(code, written, app):
    translation.speak(code)
    text = _("{komi:g} {count:,} {name}").format(komi=6.5, count=1200, name="a.sgf")
    assert text == f"{written} a.sgf"
    assert number(6.5) == written[:3]


def test_no_space_follows_a_full_width_stop():
    assert sentences("はい。", None, "Yes.", "", "No.") == "はい。Yes. No."


def test_a_lesson_in_hand_follows_a_change_of_language(app):
    app.learning.teach(course := COURSES[GO], course.lessons[0])
    app.settings.change(settings.PREFERENCES, {"language": "de"})
    app._change_language()
    (sitter := GoSitter(app)).push("Fertig")
    assert "Alle Lektionen" in {each.label for each, _area in app.loop.interface.buttons()}
    assert _(course.lessons[0].steps[0].say) in sitter.prompt()
    assert anew("Done") == "Done"  # It might be a player's own text.


def test_a_review_in_hand_follows_a_change_of_language(app):
    (sitter := GoSitter(app)).open("(;SZ[9];B[ee];W[cc])")
    sitter.keys(pygame.K_v)
    translation.speak("de")
    headings = [getattr(panel, "heading", "") for panel in sitter.scene.panels()]
    assert "0% analysiert" in headings


@pytest.mark.parametrize(("code", "day"), [("en", "2 Jan 2027"), ("de", "02.01.2027")])
def test_a_date_keeps_its_zeros_if_it_is_all_figures(code, day, app):
    translation.speak(code)
    assert translation.dated(_("%d %b %Y"), datetime(2027, 1, 2, 12).timestamp()) == day


def test_a_past_games_margin_is_written_as_the_language_does(app):
    record = GO.new_record(GO.form.defaults())
    for action in (Play(PASS), Play(PASS), Count(frozenset())):
        record.tree.play(action)
    translation.speak("fr")
    assert GO.preview(record).margin == "7,5"


def test_words_that_run_into_another_panels_button_are_found(app, monkeypatch):
    words = {"Learn": "Apprentissage"}
    monkeypatch.setattr(translation.catalogue("en"), "gettext", lambda text: words.get(text, text))
    with (watcher := Watcher()).watching():
        app.learning.open_menu()
        app.loop.step([], 0)
    assert "'Go' runs into 'Apprentissage'" in watcher.overflows(app.loop.interface)


def test_a_job_is_done_in_the_language_of_the_window(app, monkeypatch):
    monkeypatch.setattr("engine.core.worker.language", lambda: "ko")
    app.worker.submit(job := Job("engine.core.translation:language"))
    while not (job.answer or job.error):
        app.worker.wait(1)
        app.worker.collect()
    assert job.answer == "ko"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_record_is_written_alike_in_any_language(game, monkeypatch):
    def written():
        return game.write(game.read(game.write(game.new_record(game.form.defaults()))))

    english = written()
    monkeypatch.setattr(translation.catalogue("en"), "gettext", str.swapcase)
    assert written() == english


@pytest.mark.parametrize(
    ("text", "translated", "fault"),
    [
        ("{name} passed.", "{name} 停一手。", ""),
        ("{name} passed.", "", "missing"),
        ("{name} passed.", "{nom} passe.", "wrong placeholders"),
        ("{chance:.0%}", "{chance}", "wrong placeholders"),
        ("{name} passed.", "{name passe.", "a stray brace"),
        (("a stone", "{count} stones"), ("une pierre", "{count} pierres"), ""),
        (("a stone", "{count} stones"), ("石",), "wrong placeholders"),
        ("Dog", "🐕", "no glyph for 🐕"),
    ],
)
def test_faults_in_a_translation_are_found(text, translated, fault):
    assert catalogues.fault(Message(text, translated)) == fault


@pytest.mark.parametrize("wrap", range(90, 200, 11))
def test_no_line_begins_with_a_stop_or_ends_with_an_opening_mark(wrap):
    text = "これは「アタリ」です。E5、そしてOmegaGo。ちょっと待って…“打吃”、提子。" * 3
    lines = writing.lines_of(text, 16, wrap)
    assert "".join(lines) == text
    assert all(writing.width_of(line, 16) <= wrap for line in lines)
    assert not any(line[0] in "」。、…”ょっ" or line[-1] in "「“" for line in lines)


def test_chinese_and_japanese_draw_a_shared_character_each_in_its_own_way(monkeypatch):
    def drawn(code):
        monkeypatch.setattr(writing, "language", lambda: code)
        return pygame.image.tobytes(writing.write("直", 32, "white"), "RGBA")

    assert drawn("ja") != drawn("zh") == drawn("en")


def test_long_labels_shrink_and_what_still_overflows_is_found(app):
    def overflows(lay_out):
        with (watcher := Watcher()).watching():
            lay_out(Sheet(screens.SIZE))
        return list(watcher.overflows(app.loop.interface))

    def card(sheet, words):
        sheet.card(pygame.FRect(0, 0, 100, 40))
        sheet.text(words, midleft=(0, 20))
        sheet.text("1", midleft=(10, 20))

    assert not overflows(Bar((tuple(Button(f"Zurücknehmen {n}", str) for n in range(7)),)).lay_out)
    assert overflows(lambda sheet: card(sheet, "Zurücknehmen")) == ["'Zurücknehmen' runs into '1'"]
    assert "runs off" in overflows(lambda sheet: card(sheet, "Zurücknehmen" * 2))[0]
    assert "is cut" in overflows(lambda sheet: sheet.fitted("Zurücknehmen", 16, 40))[0]
