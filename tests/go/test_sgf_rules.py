import pytest

from engine.go.sgf.reading import read
from engine.go.sgf.writing import write


@pytest.mark.parametrize(
    ("name", "rules", "allowance"),
    [
        ("Chinese", "chinese", 3),
        ("GOE", "chinese", 3),
        ("AGA", "chinese", 2),
        ("NZ", "chinese", 0),
        ("New Zealand", "chinese", 0),
        ("Tromp-Taylor", "chinese", 0),
        ("Japanese Rules", "japanese", 0),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", "japanese", 0),
        ("koPOSITIONALscoreAREAtaxNONEsui1", "chinese", 0),
        ("koSIMPLEscoreAREAtaxNONEsui0whbN", "chinese", 3),
        ("koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1", "chinese", 2),
        ('{"ko":"SIMPLE","scoring":"AREA","whiteHandicapBonus":"N-1"}', "chinese", 2),
    ],
)
def test_the_rules_of_a_file_settle_its_count_and_survive_a_save(name, rules, allowance):
    record = read(f"(;CA[UTF-8]SZ[9]RU[{name}]KM[0.5]HA[3];W[aa])".encode())
    for each in (record, read(write(record)), read(write(record.rematch(1)))):
        setup = each.tree.root.position.setup
        assert (setup.rules, setup.handicap_allowance) == (rules, allowance)


def test_an_even_aga_game_has_no_allowance():
    assert read(b"(;CA[UTF-8]RU[AGA])").tree.root.position.setup.handicap_allowance == 0


@pytest.mark.parametrize(("choice", "flaws"), [("sui1", 0), ("sui0", 1)])
def test_katagos_rules_say_whether_suicide_is_a_flaw(choice, flaws):
    root = f"CA[UTF-8]SZ[3]RU[koSIMPLEscoreAREAtaxNONE{choice}]AB[aa]AW[ab][bb][ca]"
    assert len(read(f"(;{root};B[ba])".encode()).warnings) == flaws


@pytest.mark.parametrize(
    ("root", "komi"),
    [
        ("AP[foxwq]HA[0]RU[Japanese]", 6.5),
        ("AP[foxwq]HA[0]RU[Chinese]", 7.5),
        ("AP[foxwq]HA[1]RU[Chinese]", 0),
        ("AP[foxwq]HA[2]RU[Chinese]", 0),
        ("AP[foxwq]AB[dd][pp]", 0),
        ("AP[foxwq]HA[0];B[dd]", 0),
        ("AP[CGoban:3]RU[Japanese]", 0),
    ],
)
def test_no_komi_means_the_usual_one_only_in_an_even_game_from_fox(root, komi):
    record = read(f"(;CA[UTF-8]KM[0]{root};B[aa])".encode())
    for each in (record, read(write(record))):
        assert each.tree.root.position.setup.komi == komi


def test_a_result_that_was_accepted_with_another_allowance_stands():
    root = "CA[UTF-8]LPV[1]SZ[3]RU[AGA]KM[0.5]HA[2]AB[aa][cc]RE[B+6.5]"
    record = read(f"(;{root};W[];B[];LPD[]TB[ab][ac][ba][bb][bc][ca][cb])".encode())
    for each in (record, read(write(record))):
        assert each.tree.last().position.result == "B+6.5"


def test_territory_that_was_accepted_in_a_variation_stands():
    root = "CA[UTF-8]LPV[1]SZ[3]RU[Japanese]KM[0]AB[bb]"
    record = read(f"(;{root};B[];W[](;LPC[])(;LPD[]TB[aa][ab]))".encode())
    for each in (record, read(write(record))):
        assert each.tree.last().parent.children[1].position.result == "B+2"
