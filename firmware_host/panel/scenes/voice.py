"""The voice's options. They are on offer while a speaker or a page is there to play it."""

from firmware_host.core.options import NARRATOR, VOLUME
from firmware_host.panel.console import Console
from firmware_host.panel.scenes.options import option_item
from firmware_host.panel.scenes.scene import Go, Item, Menu


def voice_item(console: Console, back: Go) -> Item:
    def items() -> list[Item]:
        label, change = option_item(console, console.core.options, VOLUME, back)

        def try_next() -> None:
            change()
            console.sound("point")

        return [option_item(console, console.core.options, NARRATOR, back), (label, try_next)]

    return "Voice and volume", lambda: Menu("Voice", items, back)
