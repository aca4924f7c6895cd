"""Stand-ins for the parts, beneath gpiozero, luma.oled and pyserial."""

__all__ = ["inputs", "oled", "pad", "panel", "pins", "speaker", "waveforms", "wifi"]
