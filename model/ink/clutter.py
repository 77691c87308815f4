"""Keeps the writing, and drops specks, stains and whatever lies beside the paper."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from model.arrays import Floats, Mask, Raster
from model.errors import require
from model.ink.ink import Bitmap

MAX_BLOTS = 5000
TOO_MANY = f"The picture has over {MAX_BLOTS:,} separate marks."
# Shares of the peak: a blot ends where it fades below the first, and must reach the second somewhere.
FAINT, STRONG = 0.2, 0.45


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


def writing_in(
    contrast: Raster, peak: float, origin: tuple[int, int], paper: Raster | None = None
) -> Bitmap | None:
    """`paper` is the picture without its ink, and is given for photos only."""
    _, darkness = cv2.threshold(
        cv2.convertScaleAbs(contrast, alpha=255 / peak), 255 * FAINT, 0, cv2.THRESH_TOZERO
    )
    left, top, width, height = cv2.boundingRect(darkness)
    if not width:
        return None
    window, corner = np.s_[top : top + height, left : left + width], np.array([left, top])
    darkness = np.ascontiguousarray(darkness[window])
    outlines = cv2.findContours(darkness, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    require(len(outlines) <= MAX_BLOTS, TOO_MANY, "too_many_marks")
    boxed = [erase_if_box(darkness, outline) for outline in outlines]
    if paper is None and boxed == [False]:  # one blot on a clean canvas: there is nothing to drop
        return Bitmap(darkness, (origin[0] + left, origin[1] + top))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(darkness)
    require(count <= MAX_BLOTS, TOO_MANY, "too_many_marks")
    inked = np.flatnonzero(darkness)
    owner, values = labels.ravel()[inked].astype(int) - 1, darkness.ravel()[inked] / 255
    darkest = np.zeros(count - 1)
    np.maximum.at(darkest, owner, values)
    low = boxes[1:, :2] + corner
    blots = Blots(low, low + boxes[1:, 2:4], np.bincount(owner, values**2), darkest)
    plausible = darkest >= STRONG
    if paper is not None and plausible.any():
        plausible = on_the_paper(
            blots, np.bincount(owner, paper[window].ravel()[inked]) / boxes[1:, 4], paper
        )
    if not plausible.any():
        return None
    kept = writing(blots, plausible)
    # Pens and pressure differ within one number, so each blot is brought to full darkness;
    # in a photo, so are the fainter parts of its line.
    gain = kept / darkest.clip(STRONG) * (1 if paper is None else 1.6)
    darkness.ravel()[inked] = 255 * np.minimum(values * gain[owner], 1)
    x, y, width, height = cv2.boundingRect(darkness)
    return Bitmap(darkness[y : y + height, x : x + width], (origin[0] + left + x, origin[1] + top + y))


def erase_if_box(darkness: Raster, outline: Floats) -> bool:
    """Erase a rectangle, such as a field of a form, that has writing inside it and clear of it."""
    left, top, width, height = cv2.boundingRect(outline)
    area = cv2.contourArea(outline)
    if area < max(600, 0.7 * width * height) or area < 0.93 * math.prod(cv2.minAreaRect(outline)[1]):
        return False
    field = darkness[top : top + height, left : left + width]
    labels = cv2.connectedComponents(field)[1]
    frame = labels == labels[outline[0, 0, 1] - top, outline[0, 0, 0] - left]
    if cv2.boundingRect(field * ~frame)[3] < 0.2 * height:
        return False
    field[frame] = 0
    return True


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
    speck = (
        blots.size[main] < (0.04 if blots.mass[main] > 0.25 * blots.size[main] ** 2 else 0.012) * frame.max()
    )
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
