"""Real Chromium pages at the table, worked by tapping what a player would tap."""

import os
from contextlib import ExitStack, closing
from pathlib import Path

from tests.phones.room import NAMES

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SHRINK = 1 if "SCREENSHOTS" in os.environ else 3  # the same layout, and far less to paint
TV = {"viewport": {"width": 1920 // SHRINK, "height": 1080 // SHRINK}}
# Keeps the last page heard, and can make sockets die as a locked phone's do: without a word.
LISTEN_IN = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    for (const kind of ["message", "close"]) this.addEventListener(kind, (event) => {
      if (this.dead) event.stopImmediatePropagation();
      else if (event.data) window.heard = JSON.parse(event.data).page ?? window.heard;
    });
  }
};
"""
CAUGHT_UP = """async (due) => {
  const wanted = JSON.stringify(JSON.parse(due));
  for (let tries = 0; JSON.stringify(window.heard) !== wanted; tries++) {
    if (tries > 6000) throw Error("the page never came");
    await new Promise((done) => setTimeout(done, 5));
  }
}"""
# In one call, for speed: where a finger would land, having checked that the button is on top.
AIM = """([selector, label]) => {
  const named = (one) => !label || label === (one.querySelector("b")?.textContent ?? one.ariaLabel);
  const button = [...document.querySelectorAll(selector)].findLast(named);
  if (!button) return null;
  button.scrollIntoView({block: "center"});
  const {x, y, width, height} = button.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  if (!button.contains(document.elementFromPoint(...middle))) throw Error("it is covered");
  if (Math.min(width, height) < 40) throw Error(`it is only ${width} by ${height}`);
  if (document.documentElement.scrollWidth > 390) throw Error("the page is too wide");
  return middle;
}"""
SPILLS = """() => [...document.querySelectorAll(".fitted, .inside")].some((part) =>
  part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)"""


class Handset:
    def __init__(self, room, context, path):
        self.room = room
        self.faults = []
        self.token = None
        context.add_init_script(LISTEN_IN)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.message))
        self.page.on(
            "console", lambda line: "Policy" in line.text and self.faults.append(line.text)
        )
        self.page.goto(f"http://127.0.0.1:{room.port}{path}")

    def sit(self, seat, name):
        self.page.get_by_label("Your name").fill(name)
        self.snap("phone-seats")
        self.room.breathe()
        self.page.locator(".seat", has=self.page.get_by_text(str(seat), exact=True)).click()
        self.room.hear()
        self.token = self.page.evaluate("localStorage.token")
        return self

    def catch_up(self):
        self.page.evaluate(CAUGHT_UP, self.room.json_due(self.token))
        return self

    def tap(self, selector, label=None):
        """False if there is no such button."""
        middle = self.page.evaluate(AIM, [selector, label])
        if middle:
            self.page.mouse.click(*middle)
        return bool(middle)

    def move_on(self):
        self.room.breathe()
        assert self.catch_up().tap(".next")
        self.room.hear()

    def pick(self, choice):
        self.room.breathe()
        assert self.catch_up().tap("[aria-pressed]", choice.label)
        self.tap(".confirm")
        self.room.hear()

    @property
    def words(self):
        return self.catch_up().page.locator("main").inner_text()

    @property
    def spills(self):
        return self.catch_up().page.evaluate(SPILLS)

    def snap(self, name):
        """With SCREENSHOTS set to a folder, keep the first picture of each name there."""
        if folder := os.environ.get("SCREENSHOTS"):
            path = Path(folder) / f"{name}.png"
            if not path.exists():
                self.page.screenshot(path=path)


class Handsets(ExitStack):
    def __init__(self, browser):
        super().__init__()
        self._browser = browser
        self.all = []

    def open(self, room, path, device=PHONE):
        context = self.enter_context(closing(self._browser.new_context(**device)))
        self.all.append(Handset(room, context, path))
        return self.all[-1]

    def phone(self, room, seat, name=None):
        """As from scanning the QR code."""
        return self.open(room, f"/{room.switch.code}").sit(seat, name or NAMES[seat - 1])

    def big_screen(self, room):
        screen = self.open(room, "/screen", TV)
        screen.page.get_by_label("The code on the box").fill(room.switch.code.lower())
        screen.snap("screen-code")
        screen.page.keyboard.press("Enter")
        return screen.catch_up()
