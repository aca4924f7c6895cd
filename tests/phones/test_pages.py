"""A phone's page in real Chromium, when things go wrong or change under it."""

from tests.phones.handsets import TV

MARKUP = "<img src=x>"
KILL_SILENTLY = "sockets.forEach((socket) => (socket.dead = true))"


def voting(lobby, handsets):
    room = lobby("butt-hurt").turn_on()
    phone, others = handsets.phone(room, 2), {seat: room.seat(seat) for seat in (1, 3)}
    room.start()
    phone.pick(room.prompt(2).numbered(3))
    return room, phone.catch_up(), others


def own_vote(phone):
    return phone.catch_up().page.get_by_role("button", pressed=True).inner_text()


def test_a_phone_dropped_in_mid_vote_comes_back_as_it_was(lobby, handsets):
    room, phone, others = voting(lobby, handsets)
    phone.page.evaluate(KILL_SILENTLY)
    room.answer(others[1], "pick", index=0)
    assert phone.page.get_by_text("✓ in").count() == 1
    phone.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert own_vote(phone) == "Cleo"
    assert phone.page.get_by_text("✓ in").count() == 2

    phone.page.reload()
    assert own_vote(phone) == "Cleo"

    room.restart()
    phone.page.get_by_text("Resume on the box", exact=True).wait_for()
    room.ok()
    assert own_vote(phone) == "Cleo"
    phone.pick(room.prompt(2).numbered(1))
    assert own_vote(phone) == "Ada"
    assert room.record()["moves"][-1] == {"do": "vote", "seat": 2, "for": 1}


def test_a_socket_that_dies_without_a_word_is_noticed(lobby, handsets):
    room, phone, others = voting(lobby, handsets)
    phone.page.clock.install()
    phone.page.reload()
    phone.catch_up().page.evaluate(KILL_SILENTLY)
    room.answer(others[1], "pick", index=0)
    phone.page.clock.fast_forward(9000)
    assert phone.page.evaluate("sockets.length") == 2
    assert phone.words.count("✓ in") == 2


def test_updates_keep_the_focus_and_a_half_typed_name(lobby, handsets):
    room = lobby("butt-hurt").turn_on()
    phone = handsets.open(room, "/")
    phone.page.get_by_label("The code on the box").fill("AAAAA")
    phone.page.keyboard.press("Enter")
    phone.page.get_by_role("alert").filter(has_text="not the code").wait_for()
    phone.snap("phone-wrong-code")
    phone.page.get_by_label("The code on the box").fill(room.switch.code)
    phone.page.keyboard.press("Enter")

    name = phone.page.get_by_label("Your name")
    name.fill("Łukasz")
    name.evaluate("(field) => field.setSelectionRange(1, 3)")
    room.seat(1, MARKUP)
    phone.page.get_by_text(MARKUP).wait_for()
    typing = "(f) => [f.value, f.selectionStart, f.selectionEnd, f === document.activeElement]"
    assert name.evaluate(typing) == ["Łukasz", 1, 3, True]
    assert phone.page.locator("img").count() == 0

    phone.sit(2, "Łukasz")
    third = room.seat(3)
    room.start()
    phone.catch_up().page.get_by_role("button", name="Cleo").focus()
    room.answer(third, "pick", index=0)
    assert phone.catch_up().page.evaluate("document.activeElement.textContent") == "Cleo"
    assert room.match.game.card.question in phone.page.locator("[aria-live]").inner_text()


def test_a_peek_is_covered_until_asked_for(lobby, handsets):
    room = lobby("new-butt").turn_on()
    phone, other = handsets.phone(room, 1), room.seat(2)
    phones = {1: room.visit(token=phone.token), 2: other}
    room.start()
    while not phones[1].you["secret"]:
        room.play_a_step(phones, lambda seat, prompt: room.rng.choice(prompt.choices))
    secret = room.match.beat.secret.title
    assert secret not in phone.catch_up().page.content()
    phone.snap("phone-peek-covered")
    phone.page.get_by_role("button", name="Look").click()
    assert secret in phone.words
    phone.snap("phone-peek-open")
    room.press("left")
    assert not room.daemon.frame.secret


def test_ten_long_names_fit_the_big_screen(lobby, handsets):
    room = lobby("butt-hurt").turn_on()
    phones = {seat: room.seat(seat, f"{'W' * 10}{seat}") for seat in range(1, 11)}
    screen = handsets.open(room, "/screen", TV)
    screen.page.get_by_label("The code on the box").fill(room.switch.code)
    screen.page.keyboard.press("Enter")
    room.start()
    assert not screen.spills
    screen.snap("screen-ten-voting")
    while not (room.match.beat and room.match.beat.notice.rows):
        room.play_a_step(phones)
    assert not screen.spills
    screen.snap("screen-ten-scores")
    assert screen.page.locator("button, a, input").count() == 0


def test_a_leaver_whose_seat_was_taken_is_listed_without_one(lobby, handsets):
    room = lobby("butt-hurt").turn_on()
    phone = handsets.phone(room, 2)
    room.press(1, 3, 4)
    room.start()
    room.pause("A player leaves")
    room.press(4)
    room.until("reads")
    room.core.party.rename(4, "Eve")
    room.pause("A player joins")
    room.press(4)
    room.until("reads")
    discs = phone.catch_up().page.locator(".players .disc").all_inner_texts()
    assert discs == ["1", "2", "3", "4", "–"]
