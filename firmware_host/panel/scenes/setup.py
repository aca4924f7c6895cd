"""The box's own menu: sound, the popper, the parts check and power."""

from collections.abc import Sequence
from functools import partial

from firmware_host.core.notice import Notice
from firmware_host.panel.console import Console
from firmware_host.panel.scenes.parts import PopperMeter, check_parts
from firmware_host.panel.scenes.scene import Go, Item, Menu, Message, Scene, YesNo
from games.art import icon


def setup_menu(table: Console, back: Go) -> Scene:
    def stay() -> Scene:
        return menu

    def items() -> Sequence[Item]:
        return [
            sound_item(table),
            ("Popper", partial(PopperMeter, table, stay, stay)),
            ("Check parts", partial(check_parts, table, stay)),
            power_item(table, stay),
        ]

    menu = Menu("Setup", items, back)
    return menu


def sound_item(table: Console) -> Item:
    def toggle() -> None:
        table.prefer("sound", table.settings.sound, not table.sound_on)
        table.sound("join")

    return f"Sound: {'on' if table.sound_on else 'off'}", toggle


def power_item(table: Console, back: Go) -> Item:
    def notice(text: str, note: str = "") -> Notice:
        return Notice("", text, note, (icon("power"),))

    def power_off() -> Scene:
        if table.power_off():
            return Message([notice("Goodbye", "Unplug 10 s after this goes dark.")], back)
        return Message(
            [notice("", "Only an installed box can power off. Ctrl-C stops this one.")], back
        )

    return "Power off", partial(YesNo, notice("Power off?"), power_off, back)
