"""A second look for faint rules that crowded writing hid. In the straight picture, a rule is a dark row."""

from dataclasses import replace

import cv2
import numpy as np

from inkdigit.common.arrays import Integers, Raster
from inkdigit.reading.tables.grid import usual
from inkdigit.reading.tables.straightening import Ruling, Straight

SAMPLES = 150  # pixels of each row
LIGHTEST = 0.12  # of a row's pixels may be lighter than its floor
ALIKE = 2  # times lighter or darker than the lighter known rules, that a hidden one is at most
UNEVEN = 0.6  # of the other rules' ratio of floor to darkness
FAINTEST = 5  # grey levels
APART = 9  # pixels from any other rule


def with_hidden_rules(table: Straight) -> Straight:
    rows = completed(table.darkness, weeded(table.darkness, table.rows), table.columns.places)
    columns = completed(table.darkness.T, weeded(table.darkness.T, table.columns), table.rows.places)
    return replace(table, rows=rows, columns=columns)


def weeded(darkness: Raster, ruling: Ruling) -> Ruling:
    """Without the uneven rules that divide a usual row in two, among solid ones: they are writing in line."""
    sizes = np.diff(ruling.places)
    narrow = (sizes[:-1] + sizes[1:] < 1.3 * usual(sizes)) | (
        np.minimum(sizes[:-1], sizes[1:]) < usual(sizes) / 2
    )
    if not narrow.any():
        return ruling
    evenness = np.ones(len(ruling.places))
    for index, (y, drawn) in enumerate(zip(ruling.places, ruling.drawn, strict=True)):
        if drawn.any():
            ordered = np.sort(darkness[y - 1 : y + 2, drawn].max(axis=0))
            evenness[index] = ordered[int(LIGHTEST * len(ordered))] / max(ordered[len(ordered) * 3 // 4], 1)
    kept = ~np.pad(narrow, 1) | (evenness > UNEVEN * np.median(evenness))
    return Ruling(ruling.places[kept], ruling.drawn[kept])


def completed(darkness: Raster, ruling: Ruling, crossing: Integers) -> Ruling:
    """Writing leaves gaps in a row of pixels, and only a rule raises its floor."""
    drawn = ruling.places[ruling.drawn.any(axis=1)]
    if len(crossing) < 3 or len(drawn) < 3:
        return ruling
    samples = darkness[:, np.linspace(crossing[0], crossing[-1], SAMPLES).astype(int)]
    ordered = np.sort(cv2.dilate(samples, np.ones((3, 1), np.uint8)), kind="stable")
    floor, median = ordered[:, int(LIGHTEST * SAMPLES)].copy(), ordered[:, SAMPLES // 2].astype(int)
    rise = cv2.morphologyEx(floor[:, None], cv2.MORPH_TOPHAT, np.ones((APART, 1), np.uint8))[:, 0]
    dotted = np.median(floor[drawn]) < np.median(ordered[drawn, SAMPLES * 3 // 4]) / 2
    alike = rise >= max(np.quantile(rise[drawn], 0.3) / ALIKE, FAINTEST)
    alike &= median <= np.quantile(median[drawn], 0.5) * ALIKE
    if dotted:  # the floor of dots is as low as that of writing, so the darkest pixels must be alike too
        dots = ordered[:, SAMPLES * 4 // 5]
        alike &= dots <= np.median(dots[drawn]) * 1.3
    places = ruling.places.tolist()
    for y in sorted(np.flatnonzero(alike).tolist(), key=lambda y: -int(rise[max(0, y - 1) : y + 2].sum())):
        if places[0] < y < ruling.places[-1] and min(abs(y - other) for other in places) >= APART:
            places.append(y)
    along = np.arange(darkness.shape[1])
    across = np.tile((along >= crossing[0]) & (along <= crossing[-1]), (len(places) - len(ruling.places), 1))
    order = np.argsort(places)
    return Ruling(np.array(places)[order], np.vstack([ruling.drawn, across])[order])
