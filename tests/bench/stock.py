"""The baseline: what a hobbyist would write, with gpiozero's Buttons and luma's canvas."""

import signal

from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306

BOUNCE_S = 0.02


def redraw(device, lines):
    with canvas(device) as draw:
        for x, y, text in lines:
            draw.text((x, y), text, fill="white")


def main(pins):
    device = ssd1306(i2c())
    buttons = [Button(int(pin), bounce_time=BOUNCE_S) for pin in pins]
    for button in buttons:
        button.when_pressed = lambda pressed: redraw(device, [(0, 0, str(pressed.pin))])
    redraw(device, [(0, 0, "I Need a New Butt!"), (0, 54, "OK: open")])
    while True:
        signal.pause()
