"""Walks the real daemon through every screen, and notes what the panel showed."""

import csv
import json
from random import Random
from unittest.mock import patch

from msgspec.structs import replace

from firmware_host.drawing.font import SMALL
from firmware_host.phones.server import Server
from firmware_host.shows import SHOWS
from tests.phones.room import LOOPBACK
from tests.players import act
from tests.table import QUIET, Box

NAMES = ("Ana", "Bo", "Cy", "Zoë")
LONG_NAMES = (
    *("Przemysława", "Maximiliánka", "Gwenaëlle-Zé", "Ångström Åsa", "Şükrü Çağlar"),
    *("Wolfgang Müh", "Bartłomiej Ł", "Émmanuèlle Ö", "Guðmundur Þó", "WWWWWWWWWWWW"),
)


def seated(folder, names, seed=1, **flags):
    """A box whose game starts at once, with these names in seats 1 and up."""
    box = Box(folder, seed=seed)
    for seat, name in enumerate(names, 1):
        box.table.party.rename(seat, name)
    box.restart(settings=replace(QUIET, **flags), players=tuple(range(1, len(names) + 1)))
    return box


def reach(box, text, rng=None):
    """Play on until the panel says this."""
    rng = rng or Random(1)
    for _ in range(3000):
        if text in box.words:
            return
        act(box, rng)
    raise AssertionError(f"{text!r} never came")


def menu_and_lobby(folder, shot):
    with Box(folder, launch={"first_boot_check": True}) as box:
        shot("First boot", box)
        box.ok()
        box.press(1, 2, 7, "left", "ok")
        shot("Button check", box)
        box.ok()
        box.shake(seconds=0.3)
        shot("Popper meter", box)
        for name in ("Buzzer check", "Test card", "Menu"):
            box.ok()
            shot(name, box)
        for name in ("Crappy Birthday", "Butt Hurt", "Hall of fame", "Setup"):
            box.press("right")
            shot(f"Menu: {name}", box)
        box.ok()
        shot("Setup", box)
        box.choose("Power off")
        shot("Power off", box)
        box.press("back", "back")
        box.open("Butt Hurt")
        box.press("left", "left")
        shot("Lock", box)
        box.press("right", "left", "right", "right")
        shot("Empty lobby", box)
        box.press(1, 2)
        shot("Lobby", box)
        box.press(3, "left")
        shot("Seats", box)
        box.press("ok", "ok")
        shot("Names", box)
        box.choose("Spell")
        box.press("ok", *["right"] * 13, "ok")
        shot("Spelling", box)
        box.press("ok", "left", "ok", "back")
        box.wait(1)
        box.press(3)
        shot("Leaving the lobby", box)
        box.press("back", "right")
        shot("Options", box)
        box.choose("Practice")
        shot("Practice vote", box)
        box.tap({1: 3, 2: 1, 3: 9})
        shot("Practice results", box)
        box.press("back", "back")
        for name in ("Who starts", "Warning", "Welcome"):
            box.ok()
            shot(name, box)


def butt_hurt(folder, shot):
    with seated(folder, NAMES, game="butt-hurt", mode="full", ballot="tap") as box:
        shot("The card", box)
        box.ok()
        box.tap({1: 2, 2: 2})
        shot("Tapping", box)
        box.tap({3: 7})
        shot("Tap again", box)
        box.ok()
        shot("Voting on the box instead", box)
        box.press("back")
        box.tap({3: 1, 4: 2})
        for name in ("All in", "Again", "A vote", "", "", "The Reader's vote", "Points", "Kept"):
            shot(name, box)
            box.ok()
        shot("Standings", box)
        box.ok()
        box.tap({1: 1, 2: 3, 3: 1, 4: 4})
        reach(box, "Nobody matched")
        shot("Nobody matched", box)
        box.until("0/4 in")
        box.tap(dict.fromkeys((1, 2, 3, 4), 1))
        for text in ("Everyone matched", "wins!", "Final scores"):
            reach(box, text, Random(2))
            shot(text.capitalize(), box)
        reach(box, "read aloud")
        shot("A story", box)
        reach(box, "Play again")
        shot("Game over", box)
        box.choose("Main menu")
        box.open("Hall of fame")
        shot("Hall of fame", box)
        box.ok()
        shot("Mind readers", box)


def butt_hurt_ballots(folder, shot):
    with seated(folder / "pass", NAMES, game="butt-hurt", mode="full", ballot="pass") as box:
        for name in ("Passing the box", "A secret vote"):
            box.ok()
            shot(name, box)
    with seated(folder / "cards", NAMES[:3], game="butt-hurt", mode="box", ballot="cards") as box:
        shot("With the box", box)
        box.ok()
        shot("Keying in a black card", box)
    with seated(folder / "award", (*NAMES, "Eli"), game="butt-hurt", mode="box") as box:
        box.tap({1: 2, 2: 3, 3: 3, 4: 5, 5: 5})
        for text in ("A tie for the card", "who keeps it"):
            box.until(text)
            shot(text.capitalize(), box)
    with seated(folder / "tie", NAMES[:3], game="butt-hurt", mode="box", ballot="tap") as box:
        for _ in range(12):
            box.until("read out")
            box.tap({1: 3, 2: 3, 3: 1})
        box.until("the worst")
        shot("Tie-break", box)
        box.ok()
        shot("Tie-break: tapping", box)
        reach(box, "Story time")
        shot("Stories with the box", box)


def crappy_birthday(folder, shot):
    with seated(folder / "full", NAMES, game="crappy-birthday", mode="full") as box:
        for name in ("A round begins", "Handover", "A hand", "A gift in the hand"):
            shot(name, box)
            box.ok()
        box.until("gifts are in")
        for name in ("Gifts are in", "A gift", "", "", "Judging", "", "", "", "Best", "Worst"):
            shot(name, box)
            box.ok()
    with seated(folder / "box", NAMES, game="crappy-birthday", mode="box") as box:
        for name in ("With the box: best", "With the box: worst", "With the box: both"):
            shot(name, box)
            box.ok()


def new_butt(folder, shot):
    with seated(folder / "full", NAMES[:2], game="new-butt", mode="full", seed=3) as box:
        shot("Your cards", box)
        box.ok(2)
        for name in ("The board", "Another player's cards", "Spare cards"):
            shot(name, box)
            box.press("right")
        box.ok()
        box.wait(0.15)
        shot("Tumbling dice", box)
        box.wait(0.7)
        shot("The roll", box)
        wanted = {
            "which way?": "Direction",
            "swap which?": "Swap",
            "with which?": "Swap: second tile",
            "peek where?": "Peek",
            "OK: look": "Before a peek",
            "OK: hide": "A peek",
            "Spare!": "A spare tile",
            "Not yours OK: next": "Another player's tile",
            "Half a": "Half a butt",
            "NEW BUTT": "A new butt",
            "Wild!": "Wild",
            "Hop": "Hopping",
        }
        rng = Random(4)
        while wanted:
            beat, words = box.sitting.beat, box.words
            if beat and beat.notice.text.startswith("Off to"):
                words = "Hop"
            for text in [text for text in wanted if text in words]:
                shot(wanted.pop(text), box)
            act(box, rng)
    with seated(folder / "box", NAMES, game="new-butt", mode="box") as box:
        shot("With the box: shake", box)
        box.until("OK: done")
        shot("With the box: the roll", box)
        box.press("right")
        shot("With the box: finished?", box)
        box.ok()
        shot("With the box: a new butt", box)
    with Box(folder / "colours", game="new-butt") as box:
        box.press("right")
        box.choose("Die colours")
        shot("Die colours", box)


def pause_and_trouble(folder, shot):
    with seated(folder, NAMES, game="butt-hurt", mode="full", ballot="tap") as box:
        box.press("back")
        shot("A hint", box)
        box.tap({1: 2, 2: 2, 3: 2, 4: 2})
        box.ok(3)
        box.hold()
        shot("Pause", box)
        for item in ("Undo", "A player leaves", "A player joins", "End game"):
            box.choose(item)
            shot(item, box)
            box.press("back")
        box.restart()
        shot("Resume", box)
        box.ok()
        box.pins.drive(box.buttons["4"], False)
        box.wait(21)
        shot("A stuck button", box)
        box.switch_off()
        (folder / "tablepop.sqlite3").write_bytes(b"crumbs" * 1000)
        box.switch_on()
        shot("A damaged store", box)


def phones(folder, shot):
    """The server listens on loopback, but the panel is given an address as at home."""
    with Box(folder, (1, 2, 3), settings=LOOPBACK, game="crappy-birthday", mode="full") as box:
        box.table.journal.remember("phone code", "KTBRM")
        with patch.object(Server, "address", return_value="192.168.1.23:8080"):
            box.restart()
            box.ok()
            box.pause("Phones")
            for name in ("Phones", "QR code", "Address"):
                shot(name, box)
                box.ok()
        with patch.object(Server, "address", return_value=None):
            box.ok()
            shot("No network", box)


def how_to_play(folder, shot):
    for name, show in SHOWS.items():
        with Box(folder / name, (1, 2, 3), game=name, mode="box") as box:
            box.pause("How to play")
            for notice in show.how_to_play():
                shot(f"{show.title}: {notice.title}", box)
                box.ok()
            assert "Paused" in box.words, "a page of the help does not fit the panel"


def widest(game, column):
    with SHOWS[game].deck.own.open(encoding="utf-8") as file:
        return max(csv.DictReader(file), key=lambda card: SMALL.width(card[column]))


def with_deck(folder, game, cards, names):
    """A game without the box, in which only these cards come up."""
    path = folder / "decks" / game / "ours.json"
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps(cards))
    with Box(folder) as box:
        box.table.choices(SHOWS[game]).set("decks", ["ours"])
    return seated(folder, names, game=game, mode="full", ballot="tap")


def worst_cases(folder, shot):
    card = widest("butt-hurt", "question") | {"story": widest("butt-hurt", "story")["story"]}
    cards = [card | {"colour": "red"}, {"colour": "blue", "question": "Who?", "story": "it"}]
    with with_deck(folder / "ten", "butt-hurt", cards, LONG_NAMES[::-1]) as box:
        shot("The longest card", box)
        box.tap({1: 2, 2: 3, 3: 11, 7: 1, 10: 1})
        shot("Ten long names", box)
        box.ok()
        shot("Ten long names, page 2", box)
        box.tap(dict.fromkeys(range(2, 11), 1))
        for name in ("Vote 1 of", "And the Reader", "keeps the card", "Scores 1/3", "Scores 3/3"):
            box.until(name)
            shot(name, box)
        box.ok()
        box.tap(dict.fromkeys(range(1, 10), 1) | {10: 2})
        box.until("Guessed")
        shot("Eight matched", box)
    with Box(folder / "plain", range(1, 11), game="butt-hurt", mode="box", ballot="tap") as box:
        box.ok()
        box.tap({2: 1, 5: 1, 10: 1})
        shot("Ten players", box)
    gift = widest("crappy-birthday", "text") | {"name": widest("crappy-birthday", "name")["name"]}
    essay = {"name": "A gift whose name goes on for far longer than it should", "text": "Ö " * 90}
    for name, card in (("The longest gift", gift), ("A player's own gift that pages", essay)):
        cards = [card | {"name": f"{card['name']}{' ' * bool(n)}{n or ''}"} for n in range(30)]
        with with_deck(folder / name, "crappy-birthday", cards, LONG_NAMES[-3:]) as box:
            box.ok(2)
            shot(f"{name}: in the hand", box)
            box.ok()
            shot(name, box)
    with seated(folder / "board", LONG_NAMES[:-5:-1], game="new-butt", mode="full") as box:
        shot("The widest name", box)
        reach(box, "Spare!")
        reach(box, "WWWWWWWWWWWW Shake")
        shot("Four players on the board", box)


SECTIONS = {
    "Menu and lobby": menu_and_lobby,
    "Butt Hurt": butt_hurt,
    "Butt Hurt: other ballots": butt_hurt_ballots,
    "Crappy Birthday": crappy_birthday,
    "I Need a New Butt!": new_butt,
    "Pause and trouble": pause_and_trouble,
    "Phones": phones,
    "How to play": how_to_play,
    "Worst cases": worst_cases,
}
