"""A QR code, dark on a lit square at the left of the frame."""

from firmware_host.panel.drawing.canvas import DARK, HEIGHT, Canvas
from games.art import Picture


def draw_qr(canvas: Canvas, modules: Picture, least_quiet: int) -> None:
    scale = HEIGHT // (len(modules) + 2 * least_quiet)
    rows = ("".join(dot * scale for dot in row) for row in modules)
    margin = (HEIGHT - len(modules) * scale) // 2
    canvas.fill(0, 0, HEIGHT, HEIGHT)
    canvas.picture(margin, margin, tuple(row for row in rows for _ in range(scale)), DARK)
