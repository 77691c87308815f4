"""Makes photos of tables and of boxes on forms, with their texts, for the tests and benchmarks."""

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from inkdigit.data.synthetic import digits as synthetic
from inkdigit.ink.ink import bounds

RULES = ("solid", "faint", "heavy", "dotted", "dashed", "by-hand", "double")
FRAMES = ("closed", "no-sides", "none", "columns-only")
PAPERS = ("plain", "lined", "squared")
BOXES = ("joined", "apart", "comb", "framed-comb")
HEADINGS = ("Name", "Week", "Mark", "Sum", "Test", "Day")


@dataclass(frozen=True)
class Style:
    rules: str = "solid"
    frame: str = "closed"
    row_height: float = 50  # pixels
    fill: float = 0.6  # of a row's height, that the writing takes
    longest: int = 3  # digits
    printed: float = 0.0  # share of the cells
    empty: float = 0.15
    astray: float = 0.05  # of a row's height, by which writing misses the middle
    ink: float = 0.75
    headed: bool = False
    titled: bool = False  # a first row that is one merged cell
    striped: bool = False
    named: bool = False  # a first column of printed names, close to its left rule
    aligned: bool = False  # printed numbers, all of one length and starting with 1


@dataclass(frozen=True)
class Camera:
    turn: float = 0.0  # degrees
    perspective: float = 0.0  # share of the page by which its corners move
    curl: float = 0.0  # share of the page by which its middle rises
    blur: float = 0.7  # pixels
    noise: float = 2.0  # grey levels
    desk: bool = False


@cache
def printed_word(text, height):
    font = ImageFont.load_default(round(1.4 * height))
    image = Image.new("L", (round(font.getlength(text)) + 2, round(1.8 * height)))
    ImageDraw.Draw(image).text((1, 0.9 * height), text, 255, font, anchor="lm")
    return np.array(image)


def written_word(text, height, rng):
    strokes, x = [], 0.0
    for character in text:
        if character.isdigit():
            drawing = synthetic.digit(int(character), rng)
            low, high = bounds(drawing.points)
            scale = np.array([min(1 / (high - low)[1], 0.65 / (high - low + 1e-6)[0]), 1 / (high - low)[1]])
            new = [(stroke - low) * scale for stroke in drawing.strokes]
        else:
            new = [np.array({"-": [[0, 0.52], [0.45, 0.5]], ".": [[0, 0.95], [0.05, 0.98]]}[character])]
        strokes += [stroke + np.array([x, 0]) for stroke in new]
        x = max(stroke[:, 0].max() for stroke in strokes) + rng.uniform(0.17, 0.27)
    pen = max(2, round(height / 7))
    canvas = np.zeros((2 * round(height) + 4 * pen, 2 * round((x - 0.15) * height) + 4 * pen), np.uint8)
    lines = [(stroke * 2 * height + 2 * pen).astype(np.int32) for stroke in strokes]
    return cv2.resize(cv2.polylines(canvas, lines, False, 255, pen, cv2.LINE_AA), None, fx=0.5, fy=0.5)


def random_number(longest, rng):
    digits = "".join(map(str, rng.integers(10, size=rng.integers(1, longest + 1))))
    kind = rng.random() if longest > 1 and len(digits) > 1 else 1
    return f"-{digits[1:]}" if kind < 0.15 else f"{digits[:-1]}.{digits[-1]}" if kind < 0.3 else digits


@dataclass
class Sheet:
    """A page to draw on. `tables` holds the texts of each table drawn, with "?" for words."""

    width: int
    height: int
    rng: np.random.Generator
    tables: list = field(default_factory=list)

    def __post_init__(self):
        self.light = np.ones((self.height, self.width), np.float32)

    def stamp(self, cover, x, y, darkness):
        """Centred on x and y."""
        top, left = max(0, round(y - len(cover) / 2)), max(0, round(x - cover.shape[1] / 2))
        under = self.light[top : top + len(cover), left : left + cover.shape[1]]
        under *= 1 - cover[: len(under), : under.shape[1]] * np.float32(darkness / 255)

    def write(self, text, x, y, height, ink=0.75, printed=False):
        word = printed_word(text, round(height)) if printed else written_word(text, height, self.rng)
        self.stamp(word, x, y, 0.85 if printed else ink)

    def rule(self, segments, kind="solid", darkness=None):
        cover = np.zeros(self.light.shape, np.uint8)
        for number, (start, end) in enumerate(np.array(segments, float)):
            length = np.hypot(*(end - start))
            along = (end - start) / length
            if kind == "by-hand":
                start, end = start - along * self.rng.uniform(-3, 8), end + along * self.rng.uniform(-3, 8)
            points = np.linspace(start, end, round(length) + 1)
            if kind == "by-hand":
                wobble = self.rng.normal(0, 2, (1, round(length / 130) + 2))
                points += cv2.resize(wobble, (len(points), 1), interpolation=cv2.INTER_CUBIC).T * along[::-1]
            dash, period = {"dotted": (2, 6), "dashed": (7, 12)}.get(kind, (len(points), len(points)))
            lines = [points[at : at + dash] for at in range(0, len(points), period)]
            if kind == "double" and number % 4 == 0:
                lines = [points - 3 * along[::-1], points + 3 * along[::-1]]
            width = 4 if kind == "heavy" and number % 3 == 0 else 2 if kind == "by-hand" else 1
            cv2.polylines(
                cover, [(line * 16).astype(np.int32) for line in lines], False, 255, width, cv2.LINE_AA, 4
            )
        self.stamp(cover, self.width / 2, self.height / 2, darkness or (0.18 if kind == "faint" else 0.75))

    def paper(self, kind, pitch=31, darkness=0.2):
        lines = [((0, y), (self.width, y)) for y in np.arange(pitch / 2, self.height, pitch)]
        if kind == "squared":
            lines += [((x, 0), (x, self.height)) for x in np.arange(pitch / 2, self.width, pitch)]
        if kind != "plain":
            self.rule(lines, darkness=darkness)

    def table(self, left, top, rows, widths, style):
        xs = left + np.cumsum([0, *widths])
        ys = top + style.row_height * np.arange(rows + style.headed + style.titled + 1)
        outer = slice(None) if style.frame == "closed" else slice(1, -1)
        levels = {"none": ys[1:-1], "columns-only": ys[1:2]}.get(style.frame, ys)
        uprights = [((x, ys[int(style.titled and xs[0] < x < xs[-1])]), (x, ys[-1])) for x in xs[outer]]
        self.rule([((xs[0], y), (xs[-1], y)) for y in levels] + uprights, style.rules)
        height, texts = style.fill * style.row_height, []
        for row, (above, below) in enumerate(pairwise(ys)):
            y = (above + below) / 2
            if style.striped and row % 2 == 0:
                self.light[round(above) : round(below), round(xs[0]) : round(xs[-1])] *= 0.85
            if row < style.titled:
                self.write("Results", xs[[0, -1]].mean(), y, 0.4 * style.row_height, printed=True)
                texts.append(["?"] + [""] * (len(widths) - 1))
            elif row < style.titled + style.headed:
                for x, width in zip(xs, widths, strict=False):
                    size = min(0.4 * style.row_height, width / 5)
                    self.write(str(self.rng.choice(HEADINGS)), x + width / 2, y, size, printed=True)
                texts.append(["?"] * len(widths))
            else:
                entries = [
                    self.entry(sum(ends) / 2, y, height, style) for ends in pairwise(xs[style.named :])
                ]
                names = [self.name(xs[0], y, min(height, widths[0] / 11))] if style.named else []
                texts.append(names + entries)
        self.tables.append(texts)

    def name(self, left, y, height):
        word = printed_word(" ".join(self.rng.choice(HEADINGS, 2)), round(height))
        self.stamp(word, left + 3 + word.shape[1] / 2, y, 0.85)
        return "?"

    def entry(self, x, y, height, style):
        if self.rng.random() < style.empty:
            return ""
        text, printed = random_number(style.longest, self.rng), self.rng.random() < style.printed
        if style.aligned:
            text, printed = str(10 ** (style.longest - 1) + self.rng.integers(10)), True
        dx, dy = self.rng.uniform(-1, 1, 2) * style.astray * style.row_height * (not printed)
        self.write(text, x + dx / 2, y + dy, height, style.ink, printed)
        return text

    def boxes(self, left, top, text, count, kind="joined", width=40, astray=0.05):
        bottom, gap = top + 1.3 * width, width * self.rng.uniform(0.15, 0.5) * (kind == "apart")
        starts = left + (width + gap) * np.arange(count)
        right, tooth = starts[-1] + width, bottom - width * self.rng.uniform(0.2, 0.5)
        lines = []
        for x0, x1 in [(x, x + width) for x in starts] if kind == "apart" else [(left, right)]:
            lines += [((x0, bottom), (x1, bottom))] + [((x0, top), (x1, top))] * (kind != "comb")
            lines += [((x, tooth if kind == "comb" else top), (x, bottom)) for x in (x0, x1)]
        if kind != "apart":
            lines += [((x, top if kind == "joined" else tooth), (x, bottom)) for x in starts[1:]]
        self.rule(lines)
        for character, x in zip(text, starts, strict=False):
            dx, dy = self.rng.uniform(-1, 1, 2) * astray * width
            self.write(character, x + width / 2 + dx, (top + bottom) / 2 + dy, 0.8 * width)
        self.tables.append([[*text, *[""] * (count - len(text))]])

    def photo(self, camera):
        """Grey pixels."""
        size = np.array([self.width, self.height])
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
        turn = cv2.getRotationMatrix2D((0, 0), camera.turn, 1)[:, :2]
        seen = (corners + self.rng.uniform(-1, 1, (4, 2)) * camera.perspective * size.min()) @ turn.T
        seen += 30 * camera.desk - seen.min(axis=0)
        width, height = (seen.max(axis=0) + 30 * camera.desk).astype(int)
        y, x = np.indices(self.light.shape, np.float32)
        lift = np.float32(camera.curl * size.min()) * np.sin(x / self.width * 4.5) * (y / self.height - 0.2)
        curled = cv2.remap(self.light, x, y + lift, cv2.INTER_LINEAR, borderValue=1)
        view = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
        scene = cv2.warpPerspective(curled, view, (width, height), borderValue=0.3 if camera.desk else 1)
        lamp = self.rng.uniform(150, 240, (3, 3)).astype(np.float32)
        scene = cv2.GaussianBlur(scene, (0, 0), camera.blur) * cv2.resize(lamp, (width, height))
        scene += np.float32(camera.noise) * self.rng.standard_normal(scene.shape, np.float32)
        return scene.clip(0, 255).astype(np.uint8)


def sheet_with_table(rng, rows=6, columns=4, style=None, paper="plain", uneven=0.3):
    style = style or Style()
    narrowest = style.row_height * (0.9 * style.fill * style.longest + 0.5)
    widths = narrowest * (1 + uneven * rng.random(columns))
    widths[0] = max(widths[0], style.named * style.row_height * style.fill * 11)
    height = style.row_height * (rows + style.headed + style.titled)
    sheet = Sheet(round(widths.sum()) + 140, round(height) + 140, rng)
    sheet.paper(paper)
    sheet.table(70, 70, rows, widths, style)
    return sheet


def any_camera(rng):
    turn = rng.uniform(-35, 35) if rng.random() < 0.15 else rng.normal(0, 3)
    perspective, curl = rng.uniform(0, 0.1), rng.uniform(0, 0.04) * (rng.random() < 0.5)
    return Camera(turn, perspective, curl, rng.uniform(0.5, 1.2), rng.uniform(1, 4), rng.random() < 0.3)


def any_style(rng):
    frame = "closed" if rng.random() < 0.65 else str(rng.choice(FRAMES[1:]))
    ruled = frame != "columns-only"
    return Style(
        rules=str(rng.choice(RULES)),
        frame=frame,
        row_height=rng.uniform(28, 80),
        fill=rng.uniform(0.4, 0.72),
        longest=int(rng.integers(1, 5)),
        printed=rng.choice([0, 0, 0.4, 1]),
        empty=rng.choice([0, 0.15, 0.4]) * ruled,
        astray=rng.choice([0.05, 0.1, 0.3]) if frame == "closed" else 0.05,
        ink=rng.uniform(0.35, 0.9),
        headed=rng.random() < 0.5,
        titled=frame == "closed" and rng.random() < 0.2,
        striped=rng.random() < 0.15,
    )


def photo_of_table(cells, rng):
    """A JPEG of a mark sheet with about this many cells, and their texts."""
    columns = round((cells / 2) ** 0.5)
    rows = round(cells / columns)
    sheet = sheet_with_table(rng, rows, columns, Style(row_height=min(50, 2400 / rows), longest=2))
    grey = sheet.photo(Camera(turn=2, perspective=0.03, curl=0.01))
    return cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes(), sheet.tables[0]
