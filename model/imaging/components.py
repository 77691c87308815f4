"""The separate patches of ink in a picture, and which of them are the writing."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats, Mask, Raster

STRONG = 0.45  # of the darkest ink: a component of writing reaches this somewhere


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
        low, high = self.low[others][:200], self.high[others][:200]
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
    central = np.exp(-8 * np.square(centre / frame - 0.5).sum(axis=1))
    width, height = (components.high - components.low).T
    upright = np.minimum(1, 2 * height / width)
    # A sheet's edge is long for the little ink that it has.
    outline = at_edge & (components.size > 0.7 * frame.min()) & (components.mass < 2 * components.size)
    strong = (components.darkest >= STRONG) & ~outline
    main = np.argmax(strong * components.mass * central * upright * backdrop * np.where(at_edge, 0.2, 1))
    beside_the_sheet = central[main] < 0.35 and (at_edge[main] or backdrop[main] < 0.6 * lit)
    filled = components.mass[main] > 0.25 * components.size[main] ** 2
    speck = components.size[main] < (0.04 if filled else 0.012) * frame.max()
    if not strong[main] or beside_the_sheet or speck:
        return np.zeros(len(strong), bool)
    alike = (height > 0.5 * height[main]) & (height < 1.8 * height[main]) & (width < 2 * height)
    alike &= components.mass > 0.08 * components.mass[main]
    level = np.abs(centre[:, 1] - centre[main, 1]) < 0.6 * height[main]
    same_paper = np.abs(np.log((backdrop + 10) / (backdrop[main] + 10))) < 0.2
    plausible: Mask = strong & ((same_paper & ~at_edge) | (alike & (level | same_paper)))
    # A sloping line leaves the main component's level, and may run into shade or up to the edge.
    plausible[main] = alike[main] = True
    return plausible | components.chained(plausible & alike, strong & alike, height[main], links=8)


def writing(components: Components, plausible: Mask) -> Mask:
    """The large components, and the small ones close to them: a bar, a decimal mark, a broken line."""
    main = np.argmax(plausible * components.mass)
    size = min(components.size[main], 2 * (components.high - components.low)[main, 1] + 4)
    large = plausible & (components.size >= 0.4 * size) & (components.mass >= 0.06 * components.mass[main])
    # A dot made with the pen has at least the ink of a pen's width of line.
    pen = components.mass[main] / (2.5 * components.size[main])
    solid = plausible & (components.mass >= 0.4 * pen**2)
    kept = large | (solid & (components.gap_to(large) < 0.45 * size))
    # Pencil fades in and out, so follow it from piece to piece.
    return components.chained(kept, components.size > 0.08 * size, 0.06 * size, links=3)
