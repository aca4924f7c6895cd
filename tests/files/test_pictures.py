"""A deck's `picture` column, in every format."""

import io
import json

import openpyxl
import pytest

from firmware_host.cards.library import DeckLibrary
from firmware_host.cards.reading import ReadAs
from firmware_host.shows import SHOWS
from firmware_host.shows.deck_preview import card_warnings
from games.butt_hurt.deck import SHAPE as QUESTIONS
from games.crappy_birthday.deck import SHAPE, Gift
from games.decks import read_deck
from games.decks.shape import as_picture
from games.decks.writer import csv_header, csv_rows

GOAT, SOCK = Gift("Pet goat", "It snores.", picture="🐐🛏️"), Gift("Old sock", "Wear it.")


def read(name, text, columns=""):
    return read_deck(text if isinstance(text, bytes) else text.encode(), name, SHAPE, columns)


def workbook(*rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def as_json(goats_picture):
    goat = {"name": "Pet goat", "text": "It snores.", "picture": goats_picture}
    return json.dumps([goat, {"name": "Old sock", "text": "Wear it."}])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("d.csv", "name,text,picture\nPet goat,It snores.,🐐🛏️\nOld sock,Wear it.,"),
        ("d.csv", "Emoji;Gift;Description\n 🐐 🛏️ ;Pet goat;It snores.\n;Old sock;Wear it."),
        ("d.csv", "Pet goat,It snores.,🐐🛏️,no\nOld sock,Wear it.,,no"),
        ("d.tsv", "Pet goat\t🐐🛏️\tIt snores.\nOld sock\t\tWear it."),
        ("d.txt", "Pet goat | It snores. | 🐐🛏️\nOld sock: Wear it."),
        ("d.md", "|name|text|picture|\n|-|-|-|\n|Pet goat|It snores.|🐐🛏️|\n|Old sock|Wear it.||"),
        ("d.json", as_json("🐐🛏️")),
        ("d.json", '[["Pet goat", "It snores.", "🐐🛏️"], "Old sock: Wear it."]'),
        ("d.json5", "[{name: 'Pet goat', text: 'It snores.', icon: '🐐🛏️'}, 'Old sock: Wear it.']"),
        ("ours.csv", csv_header(SHAPE) + csv_rows([GOAT, SOCK], SHAPE)),
    ],
)
def test_every_format_can_give_a_picture(name, text):
    deck = read(name, text)
    assert deck.cards == (GOAT, SOCK)
    assert not any("not used" in note for note in deck.notes)


def test_a_workbook_can_give_a_picture():
    rows = ("Name", "Text", "Picture"), ("Pet goat", "It snores.", "🐐🛏️"), ("Old sock", "Wear it.")
    assert read("d.xlsx", workbook(*rows)).cards == (GOAT, SOCK)


@pytest.mark.parametrize(
    ("header", "columns"),
    [("Lahja,Kuva,Kuvaus\n", "name=Lahja,text=Kuvaus,picture=Kuva"), ("", "name,picture,text")],
)
def test_the_column_can_be_named(header, columns):
    text = f"{header}Pet goat,🐐🛏️,It snores.\nOld sock,sock.png,Wear it."
    assert read("d.csv", text, columns).cards == (GOAT, SOCK)


@pytest.mark.parametrize("title", ["picture", "Pictures", "Picture URL", "pictur"])
@pytest.mark.parametrize(
    "cell",
    ["goat.png", "https://example.org/🐐", "a goat", "7", "🐐🐐🐐🐐", "data:" + "A" * 9000],
    ids=lambda cell: cell[:12],
)
def test_a_picture_column_that_holds_anything_else_is_unused_as_it_always_was(title, cell):
    deck = read("d.csv", f"name,{title},text,{title}\nPet goat,{cell},It snores.,{cell}")
    assert deck.cards == (Gift("Pet goat", "It snores."),)
    assert f'"{title}", is not used' in deck.notes[0]


@pytest.mark.parametrize("value", ["goat.png", ["a.png", "b.png"], {"url": "a.png"}, 7, None])
def test_so_is_such_a_key_in_json(value):
    deck = read("d.json", as_json(value))
    assert deck.cards == (Gift("Pet goat", "It snores."), SOCK)
    assert deck.notes == ('d.json, card 1: the key "picture" is not used',)


def test_a_gift_may_still_be_called_picture_or_be_an_emoji_and_a_tick_still_marks_an_adult():
    assert read("d.json", '{"Picture": "Of me.", "Sock": "Old."}').cards[0].name == "Picture"
    assert read("d.csv", "🐐,It snores.\n🧦,Wear it.").cards[0] == Gift("🐐", "It snores.")
    assert read("d.csv", "Gin,Drink it.,✔\nSock,Wear it.,").cards[0].adult


def test_a_game_without_pictures_does_not_use_the_column():
    deck = read_deck("question,picture\nWho snores?,🐐".encode(), "d.csv", QUESTIONS)
    assert '"picture", is not used' in deck.notes[0]


@pytest.mark.parametrize("text", ["🐐", "👩🏽‍🚀🇫🇮1️⃣", "👨‍👩‍👧‍👦❤️🏴󠁧󠁢󠁳󠁣󠁴󠁿"])
def test_a_sequence_that_is_drawn_as_one_counts_as_one(text):
    assert as_picture(text) == text


@pytest.mark.parametrize("text", ["", "1", "山羊", "🐐!", "👩🏽‍🚀🇫🇮1️⃣🐐", "\u200d"])
def test_anything_else_is_no_picture(text):
    assert as_picture(text) == ""


def test_an_emoji_with_no_drawing_gets_a_warning():
    gifts = [GOAT, Gift("Tile", "", picture="🀀")]
    assert card_warnings(SHOWS[SHAPE.game], gifts) == ['"Tile" has no drawing for "🀀"']


def test_a_house_deck_from_before_pictures_takes_new_cards_with_theirs(tmp_path):
    library = DeckLibrary(tmp_path, in_child=False)
    old = 'name,text,adult\n# ours\n"Old sock","Wear it.","no"\n'.encode("utf-8-sig")
    library.keep(SHAPE, library.check(SHAPE, old, "House.csv", ReadAs()), "House")
    library.append(SHAPE, "House", [GOAT])
    assert list(library.read(SHAPE, "House").cards(SHAPE)) == [SOCK, GOAT]
    assert b"# ours" in library.file(SHAPE, "House").path.read_bytes()
