"""`make gallery`: writes docs/gallery.md, its pictures, and the README's."""

import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

from tests.gallery import DOCS, SECTIONS, page, slug, take

README_SHOTS = ("The card", "Tapping", "A gift", "Your cards", "Direction", "A new butt")
GAP = 8


def readme_picture(shots):
    images = [next(shot.image for shot in shots if shot.name == name) for name in README_SHOTS]
    wide, tall = images[0].width + GAP, images[0].height + GAP
    picture = Image.new("RGB", (3 * wide + GAP, 2 * tall + GAP), "#39404e")
    for n, image in enumerate(images):
        glowing = ImageOps.colorize(image.convert("L"), "#05080d", "#c8f0ff")
        picture.paste(glowing, (GAP + n % 3 * wide, GAP + n // 3 * tall))
    return picture


with tempfile.TemporaryDirectory() as scratch:
    sections = {name: take(name, Path(scratch, slug(name))) for name in SECTIONS}
shutil.rmtree(DOCS / "gallery", ignore_errors=True)
shots = [shot for section in sections.values() for shot in section]
for shot in shots:
    (DOCS / shot.file).parent.mkdir(parents=True, exist_ok=True)
    shot.image.save(DOCS / shot.file, optimize=True)
(DOCS / "gallery.md").write_text(page(sections), encoding="utf-8")
readme_picture(shots).save(DOCS / "images" / "screens.png", optimize=True)
print(f"{len(shots)} screens in {DOCS / 'gallery.md'}")
