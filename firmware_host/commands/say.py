"""tablepop say: try the voice and the speaker."""

from contextlib import closing
from pathlib import Path

import click

from drivers.speaker import Speaker
from firmware_host.commands.options import ANY_PATH, place_options
from firmware_host.plumbing.files import file_error
from firmware_host.settings import load_settings, places
from firmware_host.voice.clips import Clip
from firmware_host.voice.engines import find_engine, record
from firmware_host.voice.mixer import play_through
from firmware_host.voice.phrases import phrases
from games.errors import BadInput

LONGEST = 2000


@click.command(context_settings={"ignore_unknown_options": True})  # "-1 for you" is text
@click.argument("text")
@click.option("--wav", type=ANY_PATH, metavar="FILE", help="Write the sound to FILE instead.")
@place_options
def say(text: str, wav: Path | None, config: Path | None, data_dir: Path | None) -> None:
    """Speak TEXT in the box's voice."""
    if len(text) > LONGEST:
        raise BadInput(f"the text is longer than the limit of {LONGEST} letters")
    if not (wanted := phrases(text)):
        raise BadInput("nothing to say: the voice reads only Latin letters and digits")
    settings = load_settings(places.config_file(config))
    with closing(find_engine(places.data_dir(data_dir))) as engine:
        clips = [record(engine, phrase) for phrase in wanted]
    whole = Clip(clips[0].rate, b"".join(clip.samples for clip in clips))
    if wav:
        try:
            wav.write_bytes(whole.wav())
        except OSError as error:
            raise file_error(wav, error) from None
        return
    with closing(Speaker()) as speaker:
        speaker.open(settings.voice.speaker)
        play_through(speaker, whole)
