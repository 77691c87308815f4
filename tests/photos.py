"""Makes drawings, canvas exports and simulated phone photos for the tests and benchmarks."""

import io

import cv2
import numpy as np
from PIL import Image

from inkdigit.data.synthetic import digits as synthetic
from inkdigit.data.synthetic.scribe import NAMES
from inkdigit.data.synthetic.skeletons import styles
from inkdigit.imaging.picture import Picture
from inkdigit.ink.ink import Drawing, bounds, rotation
from inkdigit.ink.symbols import SIGNS


def neat(character):
    """A plain way of writing a digit, letter or sign."""
    skeleton = styles("digits.txt" if character.isdigit() else "others.txt")[character][0][0]
    return Drawing.of([stroke.spline @ stroke.knots for stroke in skeleton])


def number(text, gap=0.25, angle=0.0):
    row = synthetic.in_a_row([neat(each) for each in text], [gap] * (len(text) - 1))
    return Drawing(row.points @ rotation(-angle), row.starts)


def written(text, gap=0.22):
    """A neat line with signs, letters and spaces, each at its own height."""
    line, left = [], 0.0
    for character in text:
        if character == " ":
            left += 0.9
            continue
        file = "signs" if character in SIGNS else "letters" if character.islower() else "others"
        skeleton = styles("digits.txt" if character.isdigit() else f"{file}.txt")[
            NAMES.get(character, character)
        ]
        glyph = Drawing.of([stroke.spline @ stroke.knots for stroke in skeleton[0][0]])
        low, high = bounds(glyph.points)
        line += [stroke + np.array([left - low[0], 0]) for stroke in glyph.strokes]
        left += high[0] - low[0] + gap
    return Drawing.of(line)


def strokes(drawing, scale=200):
    return [(stroke * scale).round(1).tolist() for stroke in drawing.strokes]


def coverage(drawing, size=(280, 280), height=180, pen=12, centre=(0.5, 0.5)):
    """How much of each pixel the pen covers, from 0 to 1."""
    low, high = bounds(drawing.points)
    points = (drawing.points - (low + high) / 2) * height / (high - low)[1] + np.multiply(size, centre)
    lines = drawing.per_stroke((points * 16).astype(np.int32))
    return cv2.polylines(np.zeros(size[::-1], np.uint8), lines, False, 255, pen, cv2.LINE_AA, 4) / np.float32(
        255
    )


def encoded(pixels, kind="PNG", mode=None, **options):
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    file = io.BytesIO()
    (image.convert(mode) if mode else image).save(file, kind, **options)
    return file.getvalue()


def picture_ink(content):
    return Picture(content).ink()


def painted(cover, ink=(0, 0, 0, 255), paper=(255, 255, 255, 255)):
    return (np.add(paper, cover[..., None] * np.subtract(ink, paper))).round().astype(np.uint8)


HARDSHIPS = (
    *("plain", "shadow", "hand-shadow", "pencil", "specks", "lined", "squared", "dark-lines", "chalk"),
    *("desk", "desk-all-round", "marker", "small", "blurred", "dim"),
)


def photo(drawing, hardships, rng, size=(960, 720)):
    """A JPEG with uneven light and noise, and the named hardships. No drawing gives bare paper."""
    width, height = size
    y, x = (
        np.indices((height, width), np.float32) / height
        - np.float32([0.5, width / height / 2])[:, None, None]
    )

    def across(angle):
        return x * np.float32(np.cos(angle)) + y * np.float32(np.sin(angle))

    def grain(cells):
        return cv2.resize(rng.normal(size=cells).astype(np.float32), size)

    cover = np.zeros_like(x)
    if drawing is not None:
        span = np.ptp(drawing.points, axis=0)
        tall = height * min(
            0.07 if "small" in hardships else rng.uniform(0.2, 0.5), 0.85 * span[1] / (span[0] + 1e-9)
        )
        pen = max(2, int(tall * (0.13 if "marker" in hardships else rng.uniform(0.015, 0.05))))
        cover = coverage(drawing, size, tall, pen, rng.uniform(0.44, 0.56, 2))
    scene = np.ones_like(x)
    tilt = rng.uniform(-0.12, 0.12)
    for name, angles in [("lined", [1]), ("dark-lines", [1]), ("squared", [0, 1])]:
        for quarter in angles if name in hardships else []:
            spacing = rng.uniform(0.07, 0.13)
            place = across(tilt + quarter * np.pi / 2) / (1 + 0.1 * x)  # with some perspective
            line = np.exp(-(((place % spacing - spacing / 2) / 0.002) ** 2))
            scene *= 1 - line * (0.6 if name == "dark-lines" else rng.uniform(0.15, 0.35))
    for _ in range(25 if "specks" in hardships else 0):
        cv2.circle(scene, rng.integers(size).tolist(), int(rng.integers(1, 3)), 0.3, -1)
    strength = (0.25 + 0.07 * grain((height // 4, width // 4))) if "pencil" in hardships else 0.8
    scene = 0.25 + 0.6 * cover if "chalk" in hardships else scene * (1 - cover * strength)
    wood = rng.uniform(0.15, 0.5) * (1 + 0.15 * grain((90, 5)))
    side = rng.integers(4)
    if "desk" in hardships:
        scene = np.where(across(side * np.pi / 2 + tilt) > (0.38 if side % 2 else 0.53), wood, scene)
    if "desk-all-round" in hardships:
        scene = np.where((abs(across(tilt)) > 0.55) | (abs(across(tilt + np.pi / 2)) > 0.41), wood, scene)
    light = 1 - rng.uniform(0.2, 0.6) * (x**2 + y**2)
    if "shadow" in hardships:
        light *= 0.73 + 0.27 * np.tanh(across(rng.uniform(0, 7)) / rng.uniform(0.004, 0.05))
    if "hand-shadow" in hardships:
        light *= 1 - 0.4 * np.exp(-((across(rng.uniform(0, 7)) / 0.09) ** 4))
    scene = cv2.GaussianBlur(scene * light, (0, 0), height / (300 if "blurred" in hardships else 1000))
    colour = rng.uniform(185, 240, 3).astype(np.float32) * (0.3 if "dim" in hardships else 1)
    noisy = scene[..., None] * colour + 3 * rng.standard_normal((height, width, 1), np.float32)
    return encoded(noisy.clip(0, 255).astype(np.uint8), "JPEG", quality=85)
