"""Crappy Birthday's gifts, and how a deck of them is written down."""

import re
from pathlib import Path

from msgspec import Struct

from games.decks import DeckShape, Fields

_AFTER_NAME = r" ?:: |: | (?:--?|\u2013) |\u2014"
_BRACKETED = r"[\[【]([^\]】]+)[\]】] ?(?:[:\u2013\u2014-]+ ?|$|(?<=】)|(?=[A-Z].*[.!]$))(.*)"
_ALSO_NAME = (
    "gift idea, idea, present, item, item name, product, product name, card, card name, card text, "
    "card title, white card, answer, nombre, regalo, título, nom, cadeau, titre, geschenk, titel, "
    "nome, presente, titolo, naam, namn, navn, nazwa, prezent, название, подарок, 名前, 名称, 礼物"
)
_ALSO_TEXT = (
    "desc, card text, gift description, item description, descripción, texto, texte, beschreibung, "
    "descrizione, testo, descrição, beschrijving, omschrijving, tekst, beskrivning, beskrivelse, "
    "opis, описание, текст, 説明, 描述"
)


class Gift(Struct, frozen=True):
    name: str
    text: str  # how it must be used; may be empty
    adult: bool = False
    picture: str = ""  # one to three emoji, or none

    @property
    def key(self) -> str:
        return self.name


def _make(fields: Fields, adult: bool) -> Gift:
    return Gift(fields["name"], fields["text"], adult, fields.get("picture", ""))


def _split(line: str) -> Fields:
    """Splits a line such as "Pet goat: It snores.", "[Pet goat] - It snores." or a name alone."""
    bracketed = re.fullmatch(_BRACKETED, line)
    cells = bracketed.groups() if bracketed else re.split(_AFTER_NAME, line, maxsplit=1)
    return dict(zip(("name", "text"), cells, strict=False))


SHAPE = DeckShape(
    game="crappy-birthday",
    own=Path(__file__).with_name("cards.csv"),
    columns=("name", "text"),
    key="name",
    aliases=(("gift", "name"), ("gift name", "name"), ("title", "name"), ("description", "text")),
    make=_make,
    split=_split,
    takes_answers=True,
    own_adult=("Tablepop Grown-up", Path(__file__).with_name("cards_grown_up.csv")),
    own_kids=("Tablepop Kids", Path(__file__).with_name("cards_kids.csv")),
    pictured=True,
    loose_aliases=(
        *((title, "name") for title in _ALSO_NAME.split(", ")),
        *((title, "text") for title in _ALSO_TEXT.split(", ")),
    ),
)
