import sys

import pytest

from drivers import PartError
from firmware_host.voice import engines
from firmware_host.voice.clips import LOUDNESS
from firmware_host.voice.engines import Flite, Piper, Studio, find_engine, record
from tests.voice.listening import Hummer, hum, needs_flite, program


@needs_flite
@pytest.mark.parametrize("phrase", ["Ana", "Who would bring a bill to a break-up?", "-o"])
def test_flite_speaks_at_the_one_loudness(phrase):
    clip = record(Flite(), phrase)
    assert 0.2 < clip.seconds < 4
    assert clip.loudness() == pytest.approx(LOUDNESS, rel=0.1)


def test_text_is_input_and_never_an_argument(tmp_path):
    (tmp_path / "hum.wav").write_bytes(hum(0.1).wav())
    body = f'cd {tmp_path}; echo "$@" > arguments; cat > input; cp hum.wav "$6"'
    assert Flite(program(tmp_path, body)).speak("-voice evil") == hum(0.1)
    assert "evil" not in (tmp_path / "arguments").read_text()
    assert (tmp_path / "input").read_text() == "-voice evil\n"


@pytest.mark.parametrize("body", ["exec sleep 60", "kill -9 $$", "exit 0", 'echo junk > "$6"'])
def test_an_engine_that_hangs_dies_or_babbles_is_one_clear_error(tmp_path, body):
    broken = program(tmp_path, body.replace('"$6"', '"${6:-/dev/null}"'))
    for engine in (Flite(broken, 0.1), Piper(tmp_path / "a.onnx", broken, 0.1)):
        with pytest.raises(PartError, match=r"(Flite|Piper \(a\)) failed: \w"):
            engine.speak("Hello.")
        engine.close()


def test_piper_is_loaded_once_and_again_after_it_dies(tmp_path):
    (tmp_path / "hum.wav").write_bytes(hum(0.1).wav())
    body = f"""cd {tmp_path}; echo >> starts
    while read line; do
        [ "$line" = die ] && exit 1
        cp hum.wav "$6/1.wav"; echo a warning >&2; echo "INFO:__main__:Wrote $6/1.wav" >&2
    done"""
    piper = Piper(tmp_path / "a.onnx", program(tmp_path, body))
    assert piper.speak("One.") == piper.speak("Two.") == hum(0.1)
    with pytest.raises(PartError):
        piper.speak("die")
    assert piper.speak("Three.") == hum(0.1)
    piper.close()
    assert (tmp_path / "starts").read_text() == "\n\n"
    assert "piper" not in sys.modules


def test_piper_speaks_only_with_both_its_package_and_a_voice(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PartError, match="no speech engine") as missing:
        find_engine(tmp_path)
    assert "apt install flite" in missing.value.mend
    program(tmp_path, "")
    (tmp_path / "voices").mkdir()
    for model, package, name in ((0, 1, "Flite"), (1, 0, "Flite"), (1, 1, "Piper (a)")):
        if model:
            (tmp_path / "voices/a.onnx").touch()
        monkeypatch.setattr(engines, "has_piper", lambda _, package=package: package)
        engine = find_engine(tmp_path)
        engine.close()
        assert engine.name == name


def finish(studio):
    while studio.step():
        pass


def test_the_studio_records_the_urgent_first_each_once_and_drops_the_stale():
    engine = Hummer()
    studio = Studio(lambda: engine, lambda: None)
    studio.order(["stale"], ["old"])
    studio.order(["now", "next"], ["later", "now"])
    finish(studio)
    studio.order(["now"])
    finish(studio)
    assert engine.asked == ["now", "next", "later"]


def test_the_cache_is_bounded_and_keeps_what_is_in_use():
    studio = Studio(Hummer, lambda: None, most=500)
    for n in range(50):
        studio.order(["Ana", f"card {n}"])
        finish(studio)
        assert studio.kept_bytes <= 500
    assert studio.clip("Ana") and studio.clip("card 49") and not studio.clip("card 1")


def test_a_failing_engine_is_tried_once_an_order_and_forgiven():
    engine = Hummer()
    engine.error = PartError("it broke")
    studio = Studio(lambda: engine, lambda: None)
    studio.order(["a", "b"], ["c"])
    finish(studio)
    assert (engine.asked, studio.trouble) == (["a"], engine.error)
    engine.error = None
    studio.order(["b"])
    finish(studio)
    assert studio.trouble is None
