"""The separate patches of ink in a picture, and which of them are the writing."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Mask, Raster

STRONG = 0.45  # of the darkest ink: a blot of writing reaches this somewhere


@dataclass(frozen=True)
class Blots:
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
        """From each blot's box to the nearest box of the others."""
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


def on_the_paper(blots: Blots, backdrop: Floats, paper: Raster) -> Mask:
    """Which blots of a photo belong with the most prominent one. `backdrop` is the brightness behind each."""
    frame, lit = np.array(paper.shape[::-1]), paper.max()
    at_edge = ((blots.low <= 1) | (blots.high >= frame - 1)).any(axis=1)
    centre = (blots.low + blots.high) / 2
    central = np.exp(-8 * np.square(centre / frame - 0.5).sum(axis=1))
    width, height = (blots.high - blots.low).T
    upright = np.minimum(1, 2 * height / width)
    # A sheet's edge is long for the little ink that it has.
    outline = at_edge & (blots.size > 0.7 * frame.min()) & (blots.mass < 2 * blots.size)
    strong = (blots.darkest >= STRONG) & ~outline
    main = np.argmax(strong * blots.mass * central * upright * backdrop * np.where(at_edge, 0.2, 1))
    beside_the_sheet = central[main] < 0.35 and (at_edge[main] or backdrop[main] < 0.6 * lit)
    filled = blots.mass[main] > 0.25 * blots.size[main] ** 2
    speck = blots.size[main] < (0.04 if filled else 0.012) * frame.max()
    if not strong[main] or beside_the_sheet or speck:
        return np.zeros(len(strong), bool)
    alike = (height > 0.5 * height[main]) & (height < 1.8 * height[main]) & (width < 2 * height)
    alike &= blots.mass > 0.08 * blots.mass[main]
    level = np.abs(centre[:, 1] - centre[main, 1]) < 0.6 * height[main]
    same_paper = np.abs(np.log((backdrop + 10) / (backdrop[main] + 10))) < 0.2
    plausible: Mask = strong & ((same_paper & ~at_edge) | (alike & (level | same_paper)))
    # A sloping line leaves the main blot's level, and may run into shade or up to the edge.
    plausible[main] = alike[main] = True
    return plausible | blots.chained(plausible & alike, strong & alike, height[main], links=8)


def writing(blots: Blots, plausible: Mask) -> Mask:
    """The large blots, and the small ones that are close to them: a bar, a decimal mark, a broken line."""
    main = np.argmax(plausible * blots.mass)
    size = min(blots.size[main], 2 * (blots.high - blots.low)[main, 1] + 4)
    large = plausible & (blots.size >= 0.4 * size) & (blots.mass >= 0.06 * blots.mass[main])
    # A dot made with the pen has at least the ink of a pen's width of line.
    pen = blots.mass[main] / (2.5 * blots.size[main])
    solid = plausible & (blots.mass >= 0.4 * pen**2)
    kept = large | (solid & (blots.gap_to(large) < 0.45 * size))
    # Pencil fades in and out, so follow it from piece to piece.
    return blots.chained(kept, blots.size > 0.08 * size, 0.06 * size, links=3)
