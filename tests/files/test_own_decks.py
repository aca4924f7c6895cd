from collections import Counter

import pytest

from firmware_host.commands.deck import SHAPES
from firmware_host.core.spelling import lost
from firmware_host.shows import SHOWS
from games.decks import read_deck


def own(game):
    shape = SHAPES[game]
    return read_deck(shape.own.read_bytes(), shape.own.name, shape)


@pytest.mark.parametrize("game", SHAPES)
def test_our_cards_read_cleanly_fit_one_page_and_lose_no_sign(game):
    deck = own(game)
    assert deck.notes == ()
    assert [card.key for card in deck.cards if SHOWS[game].pages(card) != 1] == []
    texts = (getattr(card, column) for card in deck.cards for column in SHAPES[game].columns)
    assert lost(" ".join(texts)) == []


def test_butt_hurt_has_enough_of_each_colour():
    colours = Counter(card.colour for card in own("butt-hurt").cards)
    assert colours["red"] >= 110 and colours["blue"] >= 110


def test_crappy_birthday_has_enough_whole_gifts_for_a_family():
    gifts = own("crappy-birthday").cards
    assert len(gifts) >= 200
    assert all(gift.text and not gift.adult for gift in gifts)
