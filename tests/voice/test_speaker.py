import subprocess
from pathlib import Path

import pytest

from drivers import PartError
from drivers.speaker import sound_cards, turn_up
from firmware_host.appliance.doctor.parts import check_sound
from firmware_host.appliance.doctor.system import System, User
from firmware_host.cli import main, voice
from firmware_host.voice import engines
from firmware_host.voice.clips import Clip
from tests.drivers.fake_alsa import VirtualSoundCards
from tests.voice.listening import hum, needs_flite

DEBIANS_PYTHON = "/usr/bin/python3"
A_PI_4 = """\
 0 [Headphones     ]: bcm2835_headpho - bcm2835 Headphones
                      bcm2835 Headphones
 1 [vc4hdmi0       ]: vc4-hdmi - vc4-hdmi-0
                      vc4-hdmi-0
 2 [Camera         ]: USB-Audio - Web Camera
                      Web Camera at usb-0000:01:00.0-1.2, high speed
10 [UACDemoV10     ]: USB-Audio - UACDemoV1.0
                      Jieli Technology UACDemoV1.0 at usb-0000:01:00.0-1.3, full speed
"""
ITS_STREAMS = """\
00-00: bcm2835 Headphones : bcm2835 Headphones : playback 8
01-00: MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1
02-00: USB Audio : USB Audio : capture 1
10-00: USB Audio : USB Audio : playback 1 : capture 1
"""


@pytest.fixture
def cards(tmp_path):
    return VirtualSoundCards(tmp_path / "asound")


def test_cards_are_known_by_id_and_socket_and_a_webcam_is_none(tmp_path):
    assert sound_cards(tmp_path) == []
    (tmp_path / "cards").write_text(A_PI_4)
    (tmp_path / "pcm").write_text(ITS_STREAMS)
    found = [card[:2] for card in sound_cards(tmp_path)]
    assert found == [("Headphones", "jack"), ("vc4hdmi0", "hdmi"), ("UACDemoV10", "usb")]


def test_of_two_hdmi_sockets_the_one_with_a_tv_plays(cards):
    cards.plug("vc4hdmi0", "vc4-hdmi")
    cards.plug("vc4hdmi1", "vc4-hdmi")
    cards.dead.add("vc4hdmi0")
    assert cards.speaker().open("hdmi").id == "vc4hdmi1"
    with pytest.raises(PartError, match="vc4hdmi0 does not open"):
        cards.speaker().open("vc4hdmi0")
    with pytest.raises(PartError, match="no speaker found on usb"):
        cards.speaker().open("usb")


def test_a_pulled_speaker_is_one_error_and_opens_again(cards):
    cards.plug()
    speaker = cards.speaker()
    speaker.open("usb")
    speaker.write(b"ab")
    cards.pull()
    with pytest.raises(PartError, match="the speaker stopped"):
        speaker.write(b"cd")
    cards.plug("Other")
    speaker.open("usb")
    speaker.write(b"ef")
    assert cards.samples == b"abef"


def test_only_outputs_below_0_db_are_turned_up(tmp_path, monkeypatch):
    levels = {
        "'PCM',0": "Playback 44 [30%] [-20.16dB] [on]",
        "'Speaker',1": "Playback -2000 [77%] [-20.00dB] [on]",
        "'Master',0": "Playback 400 [100%] [4.00dB] [on]",
        "'Headphone',0": "Playback 3 [30%] [on] Capture 0 [0%] [-12.00dB] [on]",
        "'Mic',0": "Playback 0 [0%] [-23.00dB] [off]",
    }
    said = "".join(f"Simple mixer control {name}\n  Mono: {at}\n" for name, at in levels.items())
    monkeypatch.setenv("PATH", str(tmp_path))
    turn_up("Device")  # with no amixer
    (tmp_path / "amixer").write_text(f'#!/bin/sh\necho "$@" >>"$0.log"\necho "{said}"\n')
    (tmp_path / "amixer").chmod(0o755)
    turn_up("Device")
    assert (tmp_path / "amixer.log").read_text().splitlines()[1:] == [
        "--card Device sset PCM,0 playback 0dB",
        "--card Device sset Speaker,1 playback 0dB",
    ]


def test_the_real_library_hands_alsa_every_sample(tmp_path):
    """ALSA's own file plugin stands in for the card."""
    probe = [DEBIANS_PYTHON, "-c", "import alsaaudio"]
    if not Path(DEBIANS_PYTHON).exists() or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("needs python3-alsaaudio")
    VirtualSoundCards(tmp_path).plug()
    (tmp_path / "alsa.conf").write_text(
        "pcm.sysdefault { @args [ CARD ] @args.CARD { type string } type file format wav "
        f'slave.pcm {{ type null }} file {{ @func concat strings [ "{tmp_path}/" $CARD ] }} }}'
    )
    script = f"""
import pathlib, sys
from drivers.speaker import PERIOD, Speaker
speaker = Speaker(pathlib.Path({str(tmp_path)!r}))
speaker.open("usb")
while block := sys.stdin.buffer.read(2 * PERIOD):
    speaker.write(block)
speaker.close()"""
    clip = hum(0.2, rate=48_000)
    where = {"cwd": Path(__file__).parents[2], "env": {"ALSA_CONFIG_PATH": tmp_path / "alsa.conf"}}
    subprocess.run([DEBIANS_PYTHON, "-Bc", script], input=clip.samples, check=True, **where)
    assert Clip.from_wav((tmp_path / "Device").read_bytes()) == clip


@pytest.fixture
def tablepop(tmp_path, capsys):
    def run(*arguments):
        (tmp_path / "settings.toml").touch()
        places = ["--data-dir", str(tmp_path), "--config", str(tmp_path / "settings.toml")]
        return main([*map(str, arguments), *places]), "".join(capsys.readouterr())

    return run


@needs_flite
def test_say_speaks_or_writes_the_same_words(tablepop, tmp_path, cards, monkeypatch):
    monkeypatch.setattr(voice, "Speaker", cards.speaker)
    assert "no speaker found on usb" in tablepop("say", "Hello")[1]
    cards.plug()
    text = "-1 for you. Sorry!"
    assert tablepop("say", text) == tablepop("say", text, "--wav", tmp_path / "a.wav") == (0, "")
    written = Clip.from_wav((tmp_path / "a.wav").read_bytes())
    heard = Clip(48_000, bytes(cards.samples))
    assert heard.trimmed().seconds == pytest.approx(written.trimmed().seconds, abs=0.1)
    assert written.seconds > 1.2
    status, said = tablepop("say", "Hello", "--wav", tmp_path)
    assert status == 2 and "this is a folder" in said


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (("say", "你好"), "only Latin letters"),
        (("say", "a" * 2001), "limit of 2000"),
        (("say", "Hello"), "apt install flite"),
        (("voice",), "apt install flite"),
        (("voice", "piper"), "pip install piper-tts"),
    ],
)
def test_the_commands_say_what_is_missing(tablepop, monkeypatch, arguments, complaint):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(engines, "has_piper", lambda _: False)
    status, said = tablepop(*arguments)
    assert status == 2 and complaint in said and said.count("\n") == 1


@needs_flite
def test_doctor_plays_a_line_but_never_over_a_game(cards, tmp_path, monkeypatch):
    def findings(playing=False, uid=0):
        user = User("tablepop", uid, [])
        found = check_sound(System(tmp_path), user, cards.speaker(), "usb", tmp_path, playing)
        return "\n".join(map(str, found))

    assert findings() == "ok    speaker      none on usb, so the buzzer plays"
    cards.plug()
    assert "service stopped" in findings(playing=True) and not cards.opened
    assert "should have heard" in findings() and any(cards.samples)
    (tmp_path / "dev/snd").mkdir(parents=True)
    (tmp_path / "dev/snd/pcmC0D0p").touch(0o660)
    assert "adduser tablepop audio" in findings(uid=54_321)
    cards.dead.add("Device")
    monkeypatch.setenv("PATH", "")
    assert "apt install flite" in findings() and "does not open" in findings()
