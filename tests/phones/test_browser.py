"""Whole games in real Chromium. SCREENSHOTS=folder keeps a picture of every kind of page."""

import os
from contextlib import closing
from random import Random

from msgspec.structs import replace
from PIL import Image

from drivers.pads import BEAT_S
from drivers.virtual.pad import VirtualPad
from firmware_host.settings import PadSettings
from tests.phones.room import LOOPBACK, luckiest


def look(room, screen, phone=None):
    """The big screen has the panel's notice and nothing spills off it."""
    match = room.match
    notice = (match.beat or match.ask).notice
    assert notice.text.split("\n")[0] in screen.words
    assert not screen.spills
    if "SCREENSHOTS" in os.environ:
        kind = match.beat.sound if match.beat else match.game.phase
        name = f"{match.show.id}-{kind}{'-rows' * bool(notice.rows)}"
        screen.snap(f"screen-{name}")
        if phone:
            phone.catch_up().snap(f"phone-{name}")


def play(room, phones, screen, pick):
    """To the end. `pick(seat, prompt)` gives a choice. A seat with no phone just presses OK."""
    seen = set()
    while not room.over:
        beat = room.match.beat
        seat = (beat.actor or 1) if beat else (*room.match.owing, 0)[0]
        if beat and beat.seconds:
            room.breathe()
        elif seat not in phones:
            room.breathe()
            room.press("ok")
        else:
            kind = (beat.sound, bool(beat.notice.rows)) if beat else room.match.game.phase
            if kind not in seen:
                seen.add(kind)
                look(room, screen, phones[seat])
            if beat:
                phones[seat].move_on()
            else:
                phones[seat].pick(pick(seat, room.prompt(seat)))


def check_keepsake(room, phone, seat, folder):
    game = room.match.game
    card = phone.catch_up().page.get_by_role("img", name=room.match.show.title)
    assert room.match.show.story(game, seat) in card.get_attribute("alt")
    phone.snap(f"phone-{game.ID}-keepsake")
    with phone.page.expect_download() as saving:
        phone.page.get_by_role("link", name="Save the picture").click()
    saving.value.save_as(folder / "card.png")
    with Image.open(folder / "card.png") as picture:
        assert picture.format == "PNG" and picture.width == 1080
        story = picture.convert("L").crop((0, 650, 1080, 720))
        assert story.getextrema()[0] < 60, "the story's first line is blank"


def test_butt_hurt_with_a_button_a_pad_and_two_phones(lobby, handsets, tmp_path):
    with closing(VirtualPad("a1")) as pad:
        pads = PadSettings(ports=(pad.port,), usb_ids=())
        room = lobby("butt-hurt", settings=replace(LOOPBACK, pads=pads), ballot="tap").turn_on()

        def talk(key=None):
            for turn in range(6):
                if key and turn == 3:
                    pad.press(key)
                room.built.pads.tend()
                room.step()
                pad.tend()

        screen = handsets.big_screen(room)
        phones = {seat: handsets.phone(room, seat) for seat in (1, 2)}
        room.press(3)
        room.now += BEAT_S
        talk("4")
        for seat, name in (3, "Cleo"), (4, "Dev"):
            room.core.party.rename(seat, name)
        room.wait(0)
        room.start()
        rng, cast = Random(1), []
        while not room.over:
            beat, ask = room.match.beat, room.match.ask
            if len(cast) <= 4:
                look(room, screen, phones[1])
            if beat and beat.actor in phones and len(cast) <= 8:
                phones[beat.actor].move_on()
            elif beat or not ask.secret:
                room.ok()
            else:
                seat = room.match.owing[0]
                choice = rng.choice(ask.prompts[seat].choices)
                cast.append({"do": "vote", "seat": seat, "for": choice.number})
                if seat in phones:
                    phones[seat].pick(choice)
                    phones[seat].catch_up().snap("phone-voted")
                elif seat == 3:
                    room.tap({3: choice.number})
                else:
                    talk(str(choice.number))
        assert [move for move in room.record()["moves"] if move["do"] == "vote"] == cast
        assert len(cast) >= 32
        check_keepsake(room, phones[2], 2, tmp_path)


def test_crappy_birthday_on_phones(lobby, handsets, tmp_path):
    room = lobby("crappy-birthday").turn_on()
    screen = handsets.big_screen(room)
    phones = {seat: handsets.phone(room, seat) for seat in (1, 2, 3)}
    assert "Cleo" in screen.words
    screen.snap("screen-lobby")
    phones[1].catch_up().snap("phone-lobby")
    room.start()

    gift = room.match.game.hands[2][1]
    phones[2].catch_up().page.get_by_role("button", name=gift.name).tap()
    phones[2].snap("phone-confirm")
    room.breathe()
    assert not room.match.game.given, "one tap must not give a gift"
    phones[2].page.get_by_role("button", name=f"Confirm: {gift.name}").tap()
    room.hear()
    assert room.match.game.given == {gift: 2}

    while room.match.owing != (1,):
        if room.match.beat:
            room.ok()
        else:
            seat = room.match.owing[0]
            phones[seat].pick(room.prompt(seat).choices[0])
    phones[1].pick(room.prompt(1).choices[0])
    assert "WORST" in phones[1].words
    phones[1].snap("phone-second-step")
    phones[1].page.get_by_role("button", name="Back", exact=True).click()
    room.hear()
    assert "BEST" in phones[1].words

    play(room, phones, screen, lambda seat, prompt: prompt.choices[0])
    winner = room.match.game.winners[0]
    assert f"★ {room.match.game.names[winner]}" in screen.words
    screen.snap("screen-end")
    check_keepsake(room, phones[winner], winner, tmp_path)


def test_new_butt_on_phones(lobby, handsets, tmp_path):
    room = lobby("new-butt").turn_on()
    screen = handsets.big_screen(room)
    phones = {seat: handsets.phone(room, seat) for seat in (1, 2)}
    room.press(3, 4)
    room.start()

    play(room, phones, screen, lambda seat, prompt: luckiest(room.match.game, seat, prompt))
    assert room.match.game.winners[0] in phones
    check_keepsake(room, phones[1], 1, tmp_path)

    phones[1].page.get_by_role("button", name="Player 3's card").click()
    assert phones[1].page.get_by_role("img", name="Player 3 scored").is_visible()
    room.choose("Play again")
    phones[1].catch_up().page.get_by_text("The last game's keepsake").click()
    assert phones[1].page.get_by_role("link", name="Save the picture").is_visible()
