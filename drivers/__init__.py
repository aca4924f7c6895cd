"""Drivers for the box's parts: buttons, popper, panel, pads, sound and Wi-Fi. None knows a game."""


class PartError(Exception):
    """A part cannot be used. The message is the cause, and `mend` says what to do about it."""

    def __init__(self, cause: str, mend: str = "") -> None:
        super().__init__(" ".join(cause.split()))  # libraries' messages can span lines
        self.mend = mend


class NoPi(PartError):
    """This machine is not a Raspberry Pi."""
