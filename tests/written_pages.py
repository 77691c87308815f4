"""Makes pages of handwritten numbers, as strokes and as simulated photos, for the tests and benchmarks."""

from dataclasses import dataclass

import cv2
import numpy as np

from inkdigit.data.synthetic.digits import digit
from inkdigit.ink.ink import Drawing, bounds, rotation
from tests.photos import encoded, neat

# In digit heights, with the baseline at 0.5.
SIGNS = {
    ".": [[(0, 0.44), (0.06, 0.46), (0.02, 0.5)]],
    ",": [[(0.1, 0.38), (0.09, 0.55), (0, 0.75)]],
    "-": [[(0, 0.02), (0.45, 0)]],
    "/": [[(0.4, -0.62), (0, 0.62)]],
    ":": [[(0, -0.2), (0.05, -0.16)], [(0, 0.28), (0.05, 0.32)]],
}
PATTERNS = ["#", "##", "###", "####", "######", "##.#", "#,##", "-##", "##:##", "##/##/####", "###-####"]
PAPERS = ("plain", "lined", "squared", "board")
HARDSHIPS = ("none", "shadow", "desk", "clutter", "curved", "pencil", "specks", "blurred", "dim", "frame")


@dataclass
class Written:
    """`pitch` is the distance between rows, and digits are about 1 high."""

    rows: list[Drawing]
    texts: list[str]
    pitch: float

    @property
    def text(self):
        return "\n".join(self.texts)

    def drawing(self, degrees=0.0, scale=40):
        whole = Drawing.of([stroke for row in self.rows for stroke in row.strokes])
        return Drawing(scale * whole.points @ rotation(-np.radians(degrees)), whole.starts)


def row_of(text, rng=None):
    """Neat without `rng`."""
    strokes, edge = [], 0.0
    for symbol in text:
        if symbol == " ":
            edge += 1.2 if rng is None else rng.choice([1.2, 1.6, 4])
            continue
        if symbol in SIGNS:
            shape = Drawing.of([np.array(stroke, float) for stroke in SIGNS[symbol]])
        else:
            shape = neat(symbol) if rng is None else digit(int(symbol), rng)
            low, high = bounds(shape.points)
            size, rise = (1, 0) if rng is None else (rng.uniform(0.88, 1.1), rng.normal(0, 0.04))
            shape = Drawing(
                (shape.points - (low + high) / 2) * size / (high - low)[1] + (0, rise), shape.starts
            )
        low, high = bounds(shape.points)
        strokes += [np.add(stroke, (edge - low[0], 0)) for stroke in shape.strokes]
        edge += high[0] - low[0] + (0.22 if rng is None else rng.uniform(0.1, 0.3))
    return Drawing.of(strokes)


def written(texts, pitch=1.8, sizes=None, rng=None):
    """The rows stand on baselines that are `pitch` apart."""
    rows = []
    for place, (text, size) in enumerate(zip(texts, sizes or [1] * len(texts), strict=True)):
        row = row_of(text, rng)
        indent, slope = (0, 0) if rng is None else (rng.uniform(0, 1.5), rng.normal(0, 0.004 * pitch))
        points = (row.points - (0, 0.5)) @ rotation(slope) * size + (indent, place * pitch)
        rows.append(Drawing(points, row.starts))
    return Written(rows, list(texts), pitch)


def random_text(rng, numbers):
    pattern = " ".join(rng.choice(PATTERNS, numbers))
    return "".join(str(rng.integers(10)) if each == "#" else each for each in pattern)


def random_page(rng, rows=None, tidy=False):
    """Any number of rows, close or loose, of which some are smaller."""
    count = rows or rng.choice([1, 2, 3, 5, 8, 14])
    texts = [random_text(rng, rng.integers(1, 3 + count // 4)) for _ in range(count)]
    sizes = [rng.choice([1, 1, 1, 1, 0.8, 0.55]) for _ in texts]
    return written(texts, rng.uniform(1.45, 2.6), sizes, None if tidy else rng)


def scan(page, rng, paper, hardship, size):
    """The flat sheet, from 0 to 1, and where the middle of each stroke of each row lies on it."""
    low, high = bounds(page.drawing(scale=1).points)
    unit = min(min(np.multiply(size, rng.uniform(0.5, 0.7)) / (high - low)), min(size) / 6)
    shift = np.multiply(size, rng.uniform(0.47, 0.53, 2)) - unit * (low + high) / 2
    rows = [[unit * stroke + shift for stroke in row.strokes] for row in page.rows]
    strokes = [(16 * stroke).astype(np.int32) for row in rows for stroke in row]
    pen = max(1, round(unit * rng.uniform(0.03, 0.08)))
    cover = cv2.polylines(np.zeros(size[::-1], np.uint8), strokes, False, 255, pen, cv2.LINE_AA, 4)
    if hardship == "frame":
        corners = np.array([unit * (low - 0.8) + shift, unit * (high + 0.8) + shift], int).tolist()
        cv2.rectangle(cover, *corners, 255, max(1, pen // 2))
    cover = cover / np.float32(255)
    if paper == "board":
        return 0.25 + 0.6 * cover * (1 + 0.15 * grain(rng, size, 4)), rows
    sheet = 1 - cover * (0.3 + 0.06 * grain(rng, size, 4) if hardship == "pencil" else rng.uniform(0.55, 0.9))
    rule = 1 - rng.uniform(0.1, 0.18 if hardship == "pencil" else 0.45)
    spacing = unit * page.pitch / (rng.integers(1, 4) if paper == "squared" else 1)
    if paper != "plain":
        sheet[np.arange(shift[1] % spacing, size[1] - 1, spacing).astype(int)[:, None] + [0, 1]] *= rule
        columns = np.arange(0, size[0] - 1, spacing) if paper == "squared" else np.array([0.1 * size[0]])
        sheet[:, columns.astype(int)[:, None] + [0, 1]] *= rule
    for _ in range(30 if hardship == "specks" else 0):
        cv2.circle(sheet, rng.integers(size).tolist(), int(rng.integers(1, 3)), rng.uniform(0.3, 0.8), -1)
    return sheet, rows


def grain(rng, size, width, height=None):
    cells = (size[1] // (height or width) + 1, size[0] // width + 1)
    return cv2.resize(rng.standard_normal(cells, np.float32), size)


def desk(rng, size, cluttered):
    wood = rng.uniform(0.15, 0.55) * (1 + 0.15 * grain(rng, size, 200, 5) + 0.05 * grain(rng, size, 3))
    for _ in range(25 if cluttered else 0):
        start = rng.integers(size)
        end = start + rng.integers(-150, 150, 2)
        cv2.line(wood, start.tolist(), end.tolist(), rng.uniform(0.05, 0.8), int(rng.integers(3, 40)))
    return wood


def photographed(page, rng, paper="plain", hardship="none", degrees=0.0, size=(1200, 900)):
    """A JPEG, and for each row the places in it of its strokes' middles."""
    sheet, rows = scan(page, rng, paper, hardship, size)
    middles = [np.array([stroke[len(stroke) // 2] for stroke in row]) for row in rows]
    y, x = np.indices(size[::-1], np.float32)
    if hardship == "curved":
        bend = np.float32(0.025 * size[1])
        sheet = cv2.remap(
            sheet, x, y + bend * np.sin(4 * x / size[0]), cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT
        )
        middles = [each - [0, bend] * np.sin(4 * each[:, :1] / size[0]) for each in middles]
    on_desk = hardship in ("desk", "clutter")
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) - 0.5
    seen = (corners + rng.normal(0, 0.015, (4, 2))) * size @ rotation(-np.radians(degrees))
    seen = seen * (0.8 if on_desk else 1) + np.divide(size, 2)
    view = cv2.getPerspectiveTransform(np.float32((corners + 0.5) * size), np.float32(seen))
    backdrop = (
        desk(rng, size, hardship == "clutter") if on_desk else np.full_like(sheet, np.median(sheet[::9]))
    )
    scene = cv2.warpPerspective(sheet, view, size, backdrop, borderMode=cv2.BORDER_TRANSPARENT)
    x, y = x / size[0] - 0.5, y / size[1] - 0.5
    light = 1 - rng.uniform(0.2, 0.8) * (x**2 + y**2)
    if hardship == "shadow":
        light *= 0.73 + 0.27 * np.tanh((x * rng.normal() + y * rng.normal()) / rng.uniform(0.004, 0.05))
    scene = cv2.GaussianBlur(scene * light, (0, 0), 2 if hardship == "blurred" else 0.8)
    scene = scene * rng.uniform(185, 240) * (0.3 if hardship == "dim" else 1) + 3 * grain(rng, size, 1)
    places = [cv2.perspectiveTransform(each[None], view)[0] for each in middles]
    return encoded(scene.clip(0, 255).astype(np.uint8), "JPEG", quality=85), places


def random_photo(seed, size=(1200, 900)):
    """The page, the JPEG, the places of its rows, and its conditions."""
    rng = np.random.default_rng(seed)
    page = random_page(rng)
    paper, hardship = rng.choice(PAPERS, p=[0.35, 0.3, 0.25, 0.1]), rng.choice(HARDSHIPS)
    degrees = rng.choice([0, 3, 15]) * rng.uniform(-1, 1)
    return (
        page,
        *photographed(page, rng, paper, hardship, degrees, size),
        f"{paper} {hardship} {degrees:.0f}°",
    )
