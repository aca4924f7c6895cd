import pytest
from click.testing import CliRunner

from firmware_host.commands.deck import deck
from games.errors import BadInput


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(line, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
        arguments = [*line.split(), "--data-dir", "data"]
        return CliRunner().invoke(deck, arguments, catch_exceptions=False, color=True)

    return invoke


def test_check_prints_each_card_with_all_its_fields_and_nothing_else(run, tmp_path):
    text = "color;question;story;adult\nRed;Who is late?;I am late.;x\nblue;Who cooks?;a chef;"
    result = run("check party.csv --game butt-hurt", party=text)
    assert (
        result.stdout == "red | Who is late? | late | adult\nblue | Who cooks? | a chef | family\n"
    )
    assert (result.exit_code, result.stderr) == (0, "2 cards (1 adult)\n")
    assert not (tmp_path / "data").exists()


def test_check_tells_of_duplicates_long_cards_and_lost_signs(run):
    text = f"name,text\nZoë,Fine.\nzoë,Again.\nSaga,{'On and on. ' * 30}\nGoat 🎂,Feed it."
    result = run("check party.csv --game crappy-birthday", party=text)
    duplicate, long, sign, count = result.stderr.splitlines()
    assert duplicate == 'note: party.csv, line 3: dropped "zoë", a duplicate of line 2'
    assert long.startswith('warning: "Saga" takes') and "pages" in long
    assert sign.startswith('warning: "Goat 🎂" loses signs that the panel lacks: "🎂"')
    assert (count, result.exit_code) == ("3 cards", 0)


def test_no_control_sequence_reaches_the_terminal(run):
    result = run(
        "check party.csv --game crappy-birthday", party="name,text\n\x1b[2JGoat,\x9bHi\x07"
    )
    assert result.stdout == "Goat | Hi | family\n"


def test_an_added_deck_is_listed_and_replaced_only_on_request(run):
    add = "add party.csv --game crappy-birthday --name Ours"
    assert 'Added "Ours": 1 card.' in run(add, party="name\nGoat").stdout
    with pytest.raises(BadInput, match="--replace"):
        run(add, party="name\nGoat\nYak")
    run(f"{add} --replace")
    listed = run("list").stdout.splitlines()
    assert [line.split(" | ")[:2] for line in listed] == [
        ["butt-hurt", "Tablepop"],
        ["butt-hurt", "Tablepop 18+"],
        ["crappy-birthday", "Tablepop"],
        ["crappy-birthday", "Ours"],
    ]
    assert listed[-1].endswith("| 2 cards")


def test_list_says_what_is_wrong_with_a_deck_edited_by_hand(run, tmp_path):
    run("add party.csv --game crappy-birthday", party="name\nGoat")
    (tmp_path / "data/decks/crappy-birthday/party.csv").write_text("name,adult\nGoat,maybe")
    result = run("list")
    assert "crappy-birthday | party | cannot be read" in result.stdout
    assert "party.csv, line 2: adult must be yes or no" in result.stderr


def test_a_game_without_cards_is_refused(run):
    result = run("check party.csv --game new-butt", party="name\nGoat")
    assert result.exit_code == 2 and "crappy-birthday" in result.stderr
