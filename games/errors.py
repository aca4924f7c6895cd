"""What goes wrong with moves and with the files that people bring."""


class Illegal(Exception):
    """A move that the rules refuse. The reason is short enough for the panel."""


class BadInput(Exception):
    """A file, flag or setting that cannot be used. The message is one line naming the cause."""
