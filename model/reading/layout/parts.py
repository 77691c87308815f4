"""Cuts a row at wide gaps, so that each part is read at its own scale and level. Gaps are in heights."""

import numpy as np

from inkdigit.common.arrays import Integers
from inkdigit.reading.layout.marks import Marks, weighted_median

CHARACTER = 0.4  # of the row's usual height: a lower mark says nothing of its size
WIDE = 1.0  # a gap at which a row is cut, if the writing on its two sides differs in size
UNLIKE = 0.75  # the ratio of such sizes, as of a printed label to the number beside it
WIDER = 1.6  # a gap at which it is cut between any two numbers
WIDEST = 2.5  # and between single characters
BESIDE_SIGN = 6.0  # and beside a sign, which by itself gives no scale


def parts_of(members: Integers, marks: Marks) -> list[Integers]:
    members = members[np.argsort(marks.low[members, 0])]
    gaps = marks.low[members[1:], 0] - np.maximum.accumulate(marks.high[members[:-1], 0])
    heights = np.where(marks.dots[members] | marks.flat[members], 0, marks.height[members])
    if not heights.any():
        return [members]
    usual = weighted_median(heights, heights)
    starts = np.flatnonzero(gaps > WIDE * usual) + 1
    runs = [run[run > CHARACTER * usual] for run in np.split(heights, starts)]
    sizes = [np.sort(run)[len(run) // 2] if len(run) else 0 for run in runs]
    dirt = [run.all() for run in np.split(marks.doubtful[members], starts)]
    cuts = []
    for place, start in enumerate(starts):
        smaller, larger = sorted(sizes[place : place + 2])
        if dirt[place] or dirt[place + 1]:  # to be judged by itself
            least = WIDE
        elif marks.flat[members[start - 1 : start + 1]].any():
            least = BESIDE_SIGN
        elif min(len(runs[place]), len(runs[place + 1])) > 1:
            least = WIDE if smaller < UNLIKE * larger else WIDER
        else:
            least = WIDEST if smaller > UNLIKE * usual else BESIDE_SIGN
        if gaps[start - 1] > least * usual:
            cuts.append(start)
    return np.split(members, cuts)
