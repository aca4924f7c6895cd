"""tablepop voice: choose between the two engines, and fetch Piper's voice."""

import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from firmware_host.commands.options import data_options
from firmware_host.plumbing.files import file_error, write_file
from firmware_host.settings import places
from firmware_host.voice import engines
from games.errors import BadInput
from games.text import clean

MODEL = "en_US-ljspeech-medium"  # trained from scratch on recordings in the public domain
FILES = (f"{MODEL}.onnx.json", f"{MODEL}.onnx")  # the model last: once it is there, it is used


@click.command()
@click.argument("engine", type=click.Choice(["flite", "piper"]), required=False)
@data_options
def voice(engine: str | None, data_dir: Path | None) -> None:
    """Show which engine speaks, or change it from the next start.

    Piper sounds better and suits a Pi 4 or 5. Choosing it downloads a public-domain voice of
    63 MB; choosing Flite deletes that again.
    """
    data = places.data_dir(data_dir)
    folder = engines.voices_folder(data)
    try:
        if engine == "piper":
            _fetch(folder)
        elif engine == "flite":
            for name in reversed(FILES):
                (folder / name).unlink(missing_ok=True)
    except OSError as error:
        raise file_error(folder, error) from None
    with closing(engines.find_engine(data)) as found:
        click.echo(f"The voice is {clean(found.name)}.")


def _fetch(folder: Path) -> None:
    if not engines.has_piper():
        how = f"{sys.executable} -m pip install piper-tts"
        raise BadInput(f"Piper, which is under the GPL, is not installed. To get it, run: {how}")
    if all((folder / name).exists() for name in FILES):
        return
    click.echo(f"Downloading {MODEL} from Hugging Face…")
    with TemporaryDirectory(prefix="tablepop-") as scratch:
        command = [sys.executable, "-Pm", "piper.download_voices", "--data-dir", scratch, MODEL]
        done = subprocess.run(command, capture_output=True, errors="replace")
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise BadInput(f"the download failed: {cause}")
        with closing(engines.Piper(Path(scratch, FILES[-1]))) as trial:
            trial.speak("Hello.")  # a download that was cut short must not silence the box
        for name in FILES:
            write_file(folder / name, Path(scratch, name).read_bytes())
