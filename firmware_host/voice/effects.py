"""The sound effects, by the names that cues give. foley.py makes their files."""

from functools import cache
from pathlib import Path

from firmware_host.voice.clips import Clip

FOLDER = Path(__file__).with_name("sounds")


@cache
def load_effects() -> dict[str, list[Clip]]:
    """Each name's family of clips: toot-1.wav and toot-2.wav take turns as "toot"."""
    families: dict[str, list[Clip]] = {}
    for file in sorted(FOLDER.glob("*.wav")):
        family = families.setdefault(file.stem.partition("-")[0], [])
        family.append(Clip.from_wav(file.read_bytes()))
    return families
