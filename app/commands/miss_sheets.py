"""A sheet of the samples that a model missed, each with its label and what was read."""

import io

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkdigit.data.formats.records import Record
from inkdigit.data.samples import Sample
from inkdigit.data.synthetic.fonts import face
from inkdigit.ink.ink import Drawing, bounds
from inkdigit.reading.weights import CLASSES

# In pixels.
WIDTH, MARGIN, TEXT_SIZE, CAPTION_LINE = 1080, 6, 12, 15
DIGIT_TILE, LINE_TILE = (72, 88), (270, 112)


def sheet(digits: list[tuple[Sample, int]], lines: list[tuple[Record, str]]) -> bytes:
    """A PNG, with the lines above the digits."""
    font = face("DejaVuSans").font_variant(size=TEXT_SIZE)  # Pillow's own has no × or ÷
    digits = sorted(digits, key=lambda miss: (miss[0].label, miss[1]))
    line_tiles = [
        tile(line_picture(record), line_caption(record, text), LINE_TILE, font) for record, text in lines
    ]
    digit_tiles = [
        tile(
            Image.fromarray(255 - each.ink.raster()),
            f"{CLASSES[each.label]} as {CLASSES[guess]}",
            DIGIT_TILE,
            font,
        )
        for each, guess in digits
    ]
    grids = [grid(tiles) for tiles in (line_tiles, digit_tiles) if tiles]
    grids = grids or [grid([tile(Image.new("L", (1, 1), "white"), "No misses", DIGIT_TILE, font)])]
    png = io.BytesIO()
    Image.fromarray(np.vstack([np.asarray(each) for each in grids])).save(png, "PNG")
    return png.getvalue()


def line_caption(record: Record, text: str) -> str:
    label, text = (" | ".join(each.splitlines()).expandtabs(1) for each in (record.label or "", text))
    return f"{label}   as   {text or 'nothing'}\n{record.where.rpartition(', ')[2][-40:]}"


def line_picture(record: Record) -> Image.Image:
    source = record.load()
    if not isinstance(source, Drawing):
        return Image.open(io.BytesIO(source.preview(side=2 * LINE_TILE[0]).jpeg))
    low, high = bounds(source.points)
    scale = 2 * min(np.divide(LINE_TILE, np.maximum(high - low, 1e-9)))
    width, height = ((high - low) * scale + 2 * MARGIN).astype(int).tolist()
    picture = Image.new("L", (width, height), "white")
    pen = ImageDraw.Draw(picture)
    for stroke in source.per_stroke((source.points - low) * scale + MARGIN):
        pen.line(stroke.ravel().tolist() * (1 + (len(stroke) == 1)), "black", 4, "curve")
        pen.circle(stroke[0].tolist(), 2, "black")  # so that a dot shows
    return picture


def tile(
    picture: Image.Image, caption: str, size: tuple[int, int], font: ImageFont.FreeTypeFont
) -> Image.Image:
    top = MARGIN + CAPTION_LINE * len(caption.splitlines())
    room = (size[0] - 2 * MARGIN, size[1] - top - MARGIN)
    factor = min(room[0] / picture.width, room[1] / picture.height)
    fitted = picture.resize((max(1, round(picture.width * factor)), max(1, round(picture.height * factor))))
    image = Image.new("RGB", size, "white")
    image.paste(fitted, (MARGIN, top))
    ImageDraw.Draw(image).text((MARGIN, 2), caption, "black", font, spacing=CAPTION_LINE - TEXT_SIZE)
    return image


def grid(tiles: list[Image.Image]) -> Image.Image:
    width, height = tiles[0].size
    columns = WIDTH // width
    page = Image.new("RGB", (WIDTH, -(-len(tiles) // columns) * height), "white")
    for index, each in enumerate(tiles):
        page.paste(each, (index % columns * width, index // columns * height))
    return page
