"""The data files that others are invited to edit, as their editors and their slips leave them."""

import pytest
from babel.messages import Message

import data
from engine.core import translation
from engine.core.po_files import placeholder_fault
from engine.match.characters import read_neighbour

CLOVER = data.FOLDER / "neighbours/clover.toml"
FRENCH = r"""msgid ""
msgstr "Language: fr\nPlural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "Done"
msgstr "Terminé"

msgid "{name} passed."
msgstr "{name} passe."
"""
FROM_NOTEPAD = pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])


@pytest.fixture
def in_french(tmp_path, monkeypatch):
    def read(text, encoding="utf-8"):
        (tmp_path / "fr.po").write_text(text, encoding, newline="\r\n")
        catalogue = translation.catalogue.__wrapped__("fr")
        return catalogue.gettext("Done"), catalogue.gettext("{name} passed.").format(name="Bo")

    monkeypatch.setattr(translation, "FOLDER", tmp_path)
    return read


@FROM_NOTEPAD
def test_a_catalogue_reads_alike_from_any_editor(in_french, encoding):
    assert in_french(FRENCH, encoding) == ("Terminé", "Bo passe.")


@pytest.mark.parametrize("slip", ["{nom}", "{name", "{}", "{name:,}"])
def test_english_stands_in_for_a_text_with_a_wrong_placeholder(in_french, slip):
    assert in_french(FRENCH.replace("{name} passe.", f"{slip} passe.")) == ("Terminé", "Bo passed.")


def test_a_translation_may_drop_the_comma_between_thousands():
    assert not placeholder_fault(Message("{count:,} games", "{count} parties"))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(FRENCH, "cp1252"), (FRENCH.replace("> 1)", "> 1"), "utf-8")],
    ids=["character set", "header"],
)
def test_a_catalogue_that_cannot_be_read_is_named(in_french, capsys, text, encoding):
    assert in_french(text, encoding) == ("Done", "Bo passed.")
    assert "fr.po cannot be read" in capsys.readouterr().err


@FROM_NOTEPAD
def test_a_neighbour_reads_alike_from_any_editor(tmp_path, encoding):
    (path := tmp_path / CLOVER.name).write_text(CLOVER.read_text("utf-8"), encoding, newline="\r\n")
    assert vars(read_neighbour(path)) == vars(read_neighbour(CLOVER))


@pytest.mark.parametrize(
    ("sound", "slip", "cause"),
    [
        ('"Clover"', "Clover", "line 1"),
        ("[remarks]", "[remark]", "lacks 'remarks'"),
        ("landmark =", "land =", "'land'"),
        ('"capture"', '"catch"', "'catch'"),
    ],
)
def test_a_slip_in_a_neighbour_names_the_file_and_the_cause(tmp_path, sound, slip, cause):
    (path := tmp_path / "hare.toml").write_bytes(
        CLOVER.read_text("utf-8").replace(sound, slip).encode()
    )
    with pytest.raises(ValueError, match=rf"hare\.toml.*{cause}"):
        read_neighbour(path)
