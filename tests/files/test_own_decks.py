import re
from collections import Counter

import pytest

from firmware_host.cards.library import OWN, DeckLibrary
from firmware_host.cli.deck import SHAPES
from firmware_host.drawing.canvas import Canvas
from firmware_host.drawing.emoji import lacking
from firmware_host.drawing.signs import lost
from firmware_host.panel.layouts import page_count
from firmware_host.shows import SHOWS
from firmware_host.shows.crappy_birthday.panel import opened
from games.decks import likeness
from games.decks.shape import emoji_in
from tests.table import check_legible

OWN_ADULT, KIDS, GROWN_UP = "Tablepop 18+", "Tablepop Kids", "Tablepop Grown-up"
GIFT_DECKS = OWN, KIDS, GROWN_UP
DECKS = [("butt-hurt", OWN), ("butt-hurt", OWN_ADULT)]
DECKS += [("crappy-birthday", name) for name in GIFT_DECKS]


@pytest.fixture
def library(tmp_path):
    return DeckLibrary(tmp_path)


def cards_of(library, game, name):
    return list(library.read(SHAPES[game], name).cards(SHAPES[game]))


@pytest.mark.parametrize(("game", "name"), DECKS)
def test_our_cards_read_cleanly_fit_one_page_and_lose_no_sign(library, game, name):
    deck = library.read(SHAPES[game], name)
    assert (deck.notes, deck.problem, deck.rated) == ((), "", True)
    assert [
        card.key
        for card in deck.cards(SHAPES[game])
        if page_count(SHOWS[game].card_rules.notice(card)) != 1
    ] == []
    texts = (
        getattr(card, column)
        for card in deck.cards(SHAPES[game])
        for column in SHAPES[game].columns
    )
    assert lost(" ".join(texts)) == []


@pytest.mark.parametrize(("name", "fewest"), [(OWN, 110), (OWN_ADULT, 60)])
def test_butt_hurt_has_enough_of_each_colour(library, name, fewest):
    colours = Counter(card.colour for card in cards_of(library, "butt-hurt", name))
    assert colours["red"] >= fewest and colours["blue"] >= fewest


def test_every_story_is_its_own_and_can_stand_in_a_list(library):
    cards = [c for name in (OWN, OWN_ADULT) for c in cards_of(library, "butt-hurt", name)]
    assert len({likeness(card.key) for card in cards}) == len(cards)
    assert len({card.story for card in cards}) == len(cards)
    joints = (",", " and ", " but ")
    assert [card.story for card in cards if any(joint in card.story for joint in joints)] == []


def test_every_card_of_the_adult_deck_is_marked_and_none_of_the_other(library):
    adult = cards_of(library, "butt-hurt", OWN_ADULT)
    assert len(adult) >= 120 and all(card.adult for card in adult)
    assert not any(card.adult for card in cards_of(library, "butt-hurt", OWN))


@pytest.mark.parametrize(("name", "fewest"), [(OWN, 300), (KIDS, 150), (GROWN_UP, 90)])
def test_every_gift_has_a_picture_of_its_own_that_fits_beside_its_words(library, name, fewest):
    gifts = cards_of(library, "crappy-birthday", name)
    assert len(gifts) >= fewest
    assert all(gift.text and gift.adult == (name == GROWN_UP) for gift in gifts)
    assert [gift for gift in gifts if not gift.picture or lacking(gift.picture)] == []
    assert [gift for gift in gifts if not opened(gift, by_picture=False)] == []
    assert len({frozenset(emoji_in(gift.picture)) for gift in gifts}) == len(gifts)


@pytest.mark.slow
@pytest.mark.parametrize("name", GIFT_DECKS)
def test_every_gift_is_opened_on_the_panel_with_its_words_whole(library, name):
    for gift in cards_of(library, "crappy-birthday", name):
        canvas = Canvas()
        opened(gift, by_picture=False)(canvas, 1)
        canvas.footer("Gift 14 of 14", "OK: next")
        check_legible(canvas.runs, canvas.image)
        assert f"{gift.name}{gift.text}".replace(" ", "") in canvas.words.replace(" ", "")


def test_no_gift_is_in_two_decks(library):
    gifts = [gift for name in GIFT_DECKS for gift in cards_of(library, "crappy-birthday", name)]
    assert len({likeness(gift.name) for gift in gifts}) == len(gifts)


@pytest.mark.parametrize("name", [OWN, KIDS])
def test_no_gift_for_a_family_is_about_exes_bosses_in_laws_or_death(library, name):
    grown_up = re.compile(r"(?i)\b(ex|exes|boss|in-laws?|dead|death|die[sd]?|funeral|ashes)\b")
    gifts = cards_of(library, "crappy-birthday", name)
    assert [gift for gift in gifts if grown_up.search(f"{gift.name} {gift.text}")] == []
