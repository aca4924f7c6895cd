"""The cards that a player kept, joined into a story in the first person."""

from collections.abc import Sequence

from games.rules import listed

_MOST_IN_A_BREATH = 4
_LEAD_INS = ("I am also", "On top of that, I am", "And I am", "What is more, I am")


def story(red: Sequence[str], blue: Sequence[str]) -> str:
    """A card that has no story is left out."""
    red, blue = [phrase for phrase in red if phrase], [phrase for phrase in blue if phrase]
    if red and blue:
        return f"{_confession(red)}, but {_confession(blue)}."
    if red:
        return f"{_confession(red)}, but at least I am honest."
    if blue:
        return f"I tried to find a fault, but {_confession(blue)}."
    return "I am a complete mystery, even to my friends."


def _confession(phrases: Sequence[str]) -> str:
    """A long list becomes several sentences, so that it can be read aloud."""
    size = _MOST_IN_A_BREATH
    first, *rest = (listed(phrases[at : at + size]) for at in range(0, len(phrases), size))
    more = (f"{_LEAD_INS[n % len(_LEAD_INS)]} {breath}" for n, breath in enumerate(rest))
    return ". ".join((f"I am {first}", *more))
