"""The voice and the speaker. Both are optional, so nothing here is worse than a warning."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from drivers.errors import PartError
from drivers.speaker import Speaker
from firmware_host.appliance.doctor.findings import Finding, fine, warning
from firmware_host.appliance.doctor.system import System, User
from firmware_host.voice.effects import load_effects
from firmware_host.voice.engines import find_engine, record
from firmware_host.voice.mixer import play_through


def check_sound(
    system: System, user: User, speaker: Speaker, wanted: str, data_dir: Path, playing: bool
) -> Iterator[Finding]:
    """While the service is `playing` it may hold the card, and a game must not be interrupted."""
    if not (cards := speaker.find(wanted)):
        yield fine("speaker", f"none on {wanted}, so the buzzer plays")
        return
    clip = load_effects()["fanfare"][0]
    try:
        with closing(find_engine(data_dir)) as engine:
            clip = record(engine, "The speaker works.")
        yield fine("voice", engine.name)
    except PartError as error:
        yield warning("voice", str(error), error.mend)
    if not all(map(user.may_write, system.path("/dev/snd").glob("pcm*p"))):
        mend = f"Run sudo adduser {user.name} audio, and reboot."
        yield warning("speaker", f"{user.name} may not open the sound cards", mend)
    elif playing:
        yield fine("speaker", f"{cards[0].name}; played only with the service stopped")
    else:
        try:
            with closing(speaker):
                card = speaker.open(wanted)
                play_through(speaker, clip)
            yield fine("speaker", f"{card.name} ({card.id}) took a sound: you should have heard it")
        except PartError as error:
            yield warning("speaker", str(error), error.mend)
