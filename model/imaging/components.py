"""The connected components of a picture's ink, and which of them are the writing."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Mask, Raster

STRONG = 0.45  # of the darkest ink: a component of writing reaches this somewhere
MAX_NEIGHBOURS = 200  # components that a gap is measured to

# Finding the main component of a photo
CENTRE_SPREAD = 0.25  # share of the picture: the standard deviation of the weight that favours its centre
EDGE_WEIGHT = 0.2  # factor on the weight of a component that touches the edge
OFF_CENTRE = 0.35  # of the centre's weight: with less, a component may lie beside the sheet
DESK = 0.6  # share of the lightest paper's grey: a darker backdrop may be the desk
SHEET_EDGE_LENGTH, SHEET_EDGE_WIDTH = 0.7, 2  # share of the picture's shorter side, and pixels
FILLED = 0.25  # share of the square around a component
SPECK, FILLED_SPECK = 0.012, 0.04  # shares of the picture's longer side

# Its companions: sizes are shares of the main component's, and so are masses
ALIKE_FROM, ALIKE_TO, ALIKE_MASS = 0.5, 1.8, 0.08
LEVEL = 0.6  # how far above or below it a companion's centre may lie
LARGE_SIZE, LARGE_MASS = 0.4, 0.06
NEAR = 0.45  # how far a bar or a dot may lie from a large component
FRAGMENT_SIZE, FRAGMENT_GAP = 0.08, 0.06  # the pieces of a line that fades in and out
LINE_LINKS, FRAGMENT_LINKS = 8, 3  # steps from one companion to the next

MAX_ASPECT = 2  # a character's width over its height
FLATTEST = 4  # pixels that a flat component's size may exceed that by
SAME_PAPER, GREY_OFFSET = 0.2, 10  # the logarithm of two backdrops' ratio, after adding this many greys
PATH_LENGTH = 2.5  # of the pen's line, in sizes of its character
SMALLEST_DOT = 0.4  # share of a square as wide as the pen


@dataclass(frozen=True)
class Components:
    """The connected patches of a picture. Each array has a row for each."""

    low: Floats  # x and y of the top left corner
    high: Floats
    mass: Floats  # the sum of its squared darkness, so that faint stains weigh little
    darkest: Floats

    @property
    def size(self) -> Floats:
        longer: Floats = (self.high - self.low).max(axis=1)
        return longer

    def gap_to(self, others: Mask) -> Floats:
        """From each component's box to the nearest box of the others."""
        low, high = self.low[others][:MAX_NEIGHBOURS], self.high[others][:MAX_NEIGHBOURS]
        apart = np.maximum(self.low[:, None] - high, low - self.high[:, None]).clip(0)
        nearest: Floats = np.hypot(*apart.T).min(axis=0)
        return nearest

    def chained(self, start: Mask, candidates: Mask, gap: float, links: int) -> Mask:
        """`start`, and the candidates that it reaches in at most `links` steps shorter than `gap`."""
        for _ in range(links):
            if not (candidates & ~start).any():
                break
            start = start | (candidates & (self.gap_to(start) < gap))
        return start


def on_the_paper(components: Components, backdrop: Floats, paper: Raster) -> Mask:
    """Which components of a photo belong with the most prominent one. `backdrop` is the grey behind each."""
    frame, lit = np.array(paper.shape[::-1]), paper.max()
    at_edge = ((components.low <= 1) | (components.high >= frame - 1)).any(axis=1)
    centre = (components.low + components.high) / 2
    central = np.exp(-0.5 * np.square((centre / frame - 0.5) / CENTRE_SPREAD).sum(axis=1))
    width, height = (components.high - components.low).T
    upright = np.minimum(1, MAX_ASPECT * height / width)
    # A sheet's edge is long for the little ink that it has.
    outline = at_edge & (components.size > SHEET_EDGE_LENGTH * frame.min())
    outline &= components.mass < SHEET_EDGE_WIDTH * components.size
    strong = (components.darkest >= STRONG) & ~outline
    main = np.argmax(
        strong * components.mass * central * upright * backdrop * np.where(at_edge, EDGE_WEIGHT, 1)
    )
    beside_the_sheet = central[main] < OFF_CENTRE and (at_edge[main] or backdrop[main] < DESK * lit)
    filled = components.mass[main] > FILLED * components.size[main] ** 2
    speck = components.size[main] < (FILLED_SPECK if filled else SPECK) * frame.max()
    if not strong[main] or beside_the_sheet or speck:
        return np.zeros(len(strong), bool)
    alike = (height > ALIKE_FROM * height[main]) & (height < ALIKE_TO * height[main])
    alike &= (width < MAX_ASPECT * height) & (components.mass > ALIKE_MASS * components.mass[main])
    level = np.abs(centre[:, 1] - centre[main, 1]) < LEVEL * height[main]
    same_paper = np.abs(np.log((backdrop + GREY_OFFSET) / (backdrop[main] + GREY_OFFSET))) < SAME_PAPER
    plausible: Mask = strong & ((same_paper & ~at_edge) | (alike & (level | same_paper)))
    # A sloping line leaves the main component's level, and may run into shade or up to the edge.
    plausible[main] = alike[main] = True
    return plausible | components.chained(plausible & alike, strong & alike, height[main], LINE_LINKS)


def writing(components: Components, plausible: Mask) -> Mask:
    """The large components, and the small ones close to them: a bar, a decimal mark, a broken line."""
    main = np.argmax(plausible * components.mass)
    size = min(components.size[main], MAX_ASPECT * (components.high - components.low)[main, 1] + FLATTEST)
    large = plausible & (components.size >= LARGE_SIZE * size)
    large &= components.mass >= LARGE_MASS * components.mass[main]
    # A dot made with the pen has at least the ink of a pen's width of line.
    pen = components.mass[main] / (PATH_LENGTH * components.size[main])
    solid = plausible & (components.mass >= SMALLEST_DOT * pen**2)
    kept = large | (solid & (components.gap_to(large) < NEAR * size))
    # Pencil fades in and out, so follow it from piece to piece.
    return components.chained(
        kept, components.size > FRAGMENT_SIZE * size, FRAGMENT_GAP * size, FRAGMENT_LINKS
    )
