"""A piece of sound, and the little that is done to one."""

import audioop
import io
import wave
from math import sqrt
from typing import NamedTuple

WIDTH = 2  # bytes a sample
LOUDNESS = 3300  # 20 dB under full scale, which leaves room for the peaks of speech
PEAK = 30_000
_FRAME_S = 0.02
_QUIET = 0.03  # of the loudest frame: anything softer is a gap


class Clip(NamedTuple):
    """One channel of 16-bit samples."""

    rate: int
    samples: bytes

    @classmethod
    def from_wav(cls, data: bytes) -> "Clip":
        with wave.open(io.BytesIO(data)) as file:
            return cls(file.getframerate(), file.readframes(file.getnframes()))

    def wav(self) -> bytes:
        data = io.BytesIO()
        with wave.open(data, "wb") as file:
            file.setparams((1, WIDTH, self.rate, 0, "NONE", ""))
            file.writeframes(self.samples)
        return data.getvalue()

    @property
    def seconds(self) -> float:
        return len(self.samples) / WIDTH / self.rate

    def loudness(self) -> float:
        """The root mean square, leaving out the gaps."""
        levels = [level for _, level in self._sounding()]
        return sqrt(sum(level**2 for level in levels) / len(levels)) if levels else 0

    def levelled(self) -> "Clip":
        """As loud as every other clip, unless its peaks would then be cut."""
        if not (loudness := self.loudness()):
            return self
        gain = min(LOUDNESS / loudness, PEAK / audioop.max(self.samples, WIDTH))
        return Clip(self.rate, audioop.mul(self.samples, WIDTH, gain))

    def trimmed(self) -> "Clip":
        """Without the silence at each end, but for a margin that keeps a soft consonant."""
        starts = [start for start, _ in self._sounding()]
        if not starts:
            return Clip(self.rate, b"")
        frame = self._bytes(_FRAME_S)
        return Clip(self.rate, self.samples[max(starts[0] - 5 * frame, 0) : starts[-1] + 4 * frame])

    def padded(self, seconds: float) -> "Clip":
        return Clip(self.rate, self.samples + bytes(self._bytes(seconds)))

    def _bytes(self, seconds: float) -> int:
        return round(self.rate * seconds) * WIDTH

    def _sounding(self) -> list[tuple[int, int]]:
        """Where each frame that is no gap starts, and its level."""
        size = self._bytes(_FRAME_S)
        starts = range(0, len(self.samples), size)
        levels = [audioop.rms(self.samples[start : start + size], WIDTH) for start in starts]
        floor = max(levels, default=0) * _QUIET
        return [frame for frame in zip(starts, levels, strict=True) if frame[1] > floor]
