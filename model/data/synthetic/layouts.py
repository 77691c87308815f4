"""What people put on a page: tables, notes and the fields of forms."""

import math
import random
from collections.abc import Callable
from itertools import accumulate, pairwise

import numpy as np

from inkdigit.data.synthetic.draft import Draft, Mark, RuleStyle
from inkdigit.data.synthetic.scribe import Scribe
from inkdigit.data.synthetic.texts import Run, column_of, digits, heading, line_of_text
from inkdigit.data.synthetic.typesetting import Hand, Printer, Writing, typeset

FRESH_CELLS = 12  # of a column: a longer one repeats itself, which saves time where writing is tiny


def rule_style(rng: random.Random) -> RuleStyle:
    if rng.random() < 0.35:
        return RuleStyle(rng.uniform(0.03, 0.09), rng.uniform(0.6, 1), rng.choice([0.01, 0.04, 0.1]))
    dash = rng.uniform(0.15, 0.5) * (rng.random() < 0.15)
    return RuleStyle(
        rng.choice([0.03, 0.04, 0.06, 0.1, 0.15]), rng.triangular(0.5 if dash else 0.2, 1.3, 1), 0, dash
    )


def writer_for(draft: Draft, scribe: Scribe, printed: float) -> Hand | Printer:
    rng = draft.rng
    return Printer(rng) if rng.random() < printed else Hand(scribe, rng, draft.pen)


def table(draft: Draft, scribe: Scribe, top: float) -> float:
    """Each layout fills the page from `top` on for as far as it likes, and says where it has ended."""
    rng = draft.rng
    level, upright = rng.choice(
        ["all all"] * 5 + ["none none"] * 4 + ["head all"] * 2 + ["none all", "all none", "head none"]
    ).split()
    pitch = rng.uniform(
        *rng.choice(
            [(1.25, 1.7), (1.5, 2.4), (1.8, 4)] if level == "all" else [(1.1, 1.5), (1.3, 2.2), (1.6, 3)]
        )
    )
    count = max(1, min(rng.choice([2, 4, 8, 99, 99, 99]), math.ceil((draft.height - top) / pitch)))
    levels = [top + pitch * row for row in range(count + 1)]
    if count > 3 or not draft.row_pitch:
        draft.row_pitch, draft.first_baseline = pitch, top + min(pitch / 2 + rng.uniform(0.5, 0.75), pitch)
    headed, printed = rng.random() < 0.4, rng.choice([0] * 7 + [0.3, 0.3, 1])
    empty, astray = rng.choice([0, 0, 0, 0.15, 0.5]), rng.choice([0.03, 0.06, 0.1, 0.2])
    room = (
        rng.choice([0.55, 0.9, 1.5, 1.5, 3]) if upright == "none" else rng.choice([0.35, 0.7, 1.2, 1.2, 2.5])
    )
    edges, last = [rng.uniform(-2, 3)], draft.width * rng.choice([0.6, 0.9, 1, 1])
    while edges[-1] < last - 2 or len(edges) < 2:
        writer, cell = writer_for(draft, scribe, printed), column_of(rng)
        cells = [typeset(cell(), writer) for _ in range(min(count, FRESH_CELLS))]
        widest = sorted(each.end for each in cells)[-1 - (count > 5 and room > 1)]
        width, align = widest + room * rng.uniform(0.8, 1.5), rng.choice([0, 0.2, 0.5, 0.5, 1])
        spacious = upright == "all" and rng.random() < 0.09  # for remarks, where only the rules show
        width += spacious * rng.uniform(3, 14)
        by_hand, drift = isinstance(writer, Hand), rng.gauss(0, astray)
        for row, (above, below) in enumerate(pairwise(levels)):
            writing, size = cells[row % FRESH_CELLS], math.exp(rng.gauss(0, 0.06)) if by_hand else 0.9
            if headed and not row:
                writing = typeset(heading(rng), writer_for(draft, scribe, 0.5))
                size = min(rng.uniform(0.6, 1.1), (width - 0.3) / max(writing.end, 0.1))
            spare = max(width - size * writing.end - min(room, 0.7), 0)
            miss = complex(
                rng.gauss(0, min(astray, room / 6)), drift + rng.gauss(0, astray * min(pitch - 0.9, 1))
            )
            start = (
                complex(edges[-1] + min(room, 0.7) / 2 + align * spare, (above + below) / 2) + by_hand * miss
            )
            if rng.random() >= (0.9 if spacious else empty):
                draft.write(writing, start, size, writer.slant * (not writing.outlines))
                before = start.real - edges[-1]
                draft.lines[-1] = draft.lines[-1]._replace(room=(before, width - before - size * writing.end))
            elif rng.random() < 0.2 and not spacious:
                draft.leave_empty(complex(edges[-1] + 0.3, start.imag), max(width - 0.6, 0.2))
        edges.append(edges[-1] + width)
    ruled(draft, edges, levels, level, upright)
    return levels[-1]


def ruled(draft: Draft, edges: list[float], levels: list[float], level: str, upright: str) -> None:
    rng, style = draft.rng, rule_style(draft.rng)
    inner = slice(None) if rng.random() < 0.65 else slice(1, -1)
    heavy = style._replace(width=style.width * rng.choice([1, 1, 2]))
    for index, y in enumerate({"all": levels[inner], "head": levels[1:2], "none": []}[level]):
        draft.rule(complex(edges[0], y), complex(edges[-1], y), style if index % 3 else heavy)
    for index, x in enumerate(edges[inner] if upright == "all" else []):
        draft.rule(complex(x, levels[0]), complex(x, levels[-1]), style if index % 3 else heavy)
    if level == "all" and rng.random() < 0.12:
        tint = rng.uniform(0.05, 0.3)
        for above, below in list(pairwise(levels))[::2]:
            corners = np.array([edges[0], edges[-1], edges[-1], edges[0]]) + 1j * np.repeat([above, below], 2)
            draft.tints.append((corners, tint))


def puzzle(draft: Draft, scribe: Scribe, top: float) -> float:
    """Square cells with one digit or none, as in a sudoku."""
    rng, side = draft.rng, draft.rng.uniform(1.35, 2.4)
    writers = [Printer(rng), writer_for(draft, scribe, 0.6)]
    edges, levels = (
        [start + side * each for each in range(min(9, 1 + int((end - start) / side)) + 1)]
        for start, end in ((rng.uniform(-1, 3), draft.width), (top, draft.height))
    )
    filled = rng.choice([0.3, 0.4, 0.9])
    for x in edges[:-1]:
        for y in levels[:-1]:
            if rng.random() < filled:
                writing = typeset([Run(digits(rng, 1, 1))], rng.choice(writers))
                draft.write(writing, complex(x + (side - writing.end) / 2, y + side * rng.gauss(0.5, 0.04)))
                draft.lines[-1] = draft.lines[-1]._replace(room=((side - writing.end) / 2,) * 2)
    ruled(draft, edges, levels, "all", "all")
    return levels[-1]


def note(draft: Draft, scribe: Scribe, top: float) -> float:
    """One row of free writing, which may stand on a line, in a frame or in a ring."""
    rng = draft.rng
    size, slope = math.exp(rng.gauss(0, 0.2)), rng.gauss(0, 0.3) * (rng.random() < 0.04)
    x, y = rng.uniform(0.1, 2), top + size * (0.5 + 6 * abs(slope))
    while x < draft.width - 1.5:
        writer = writer_for(draft, scribe, 0.08)
        writing = typeset(line_of_text(rng), writer, Printer(rng) if rng.random() < 0.4 else None)
        length, chance, style = size * writing.end, rng.random(), rule_style(rng)
        if x > 2 and x + length > draft.width:
            break
        if chance < 0.06 and not slope:  # a line that nobody has filled in
            draft.leave_empty(complex(x, y), length)
        else:
            draft.write(writing, complex(x, y), size, writer.slant * (not writing.outlines), slope)
        if chance < 0.29 and not slope:
            foot, dash = y + size * rng.uniform(0.35, 0.8), rng.uniform(0.1, 0.4) * (rng.random() < 0.6)
            ends = x - rng.uniform(-0.2, 1.5), x + length + rng.uniform(-0.2, 2)
            draft.draw(complex(ends[0], foot), complex(ends[1], foot), style._replace(dash=dash))
        elif chance < 0.34 and length < 3:
            draft.ring(complex(x + length / 2, y), 0.6 * length + 0.5, size * rng.uniform(0.75, 1.1), style)
        x += length + rng.uniform(1.6, 4)
    return y + size * (0.5 + 6 * abs(slope)) - rng.uniform(0, 0.5)


def prose(draft: Draft, scribe: Scribe, top: float) -> float:
    """Rows of words, such as a form's instructions."""
    rng = draft.rng
    writer, size = writer_for(draft, scribe, 0.7), rng.uniform(0.45, 1.1)
    for _ in range(rng.randint(1, 3)):
        words = [run for _ in range(rng.randint(1, 4)) for run in heading(rng)]
        draft.write(typeset(words, writer), complex(rng.uniform(0, 3), top + size / 2), size, writer.slant)
        top += size * rng.uniform(1.5, 2)
    return top - size


def boxes(draft: Draft, scribe: Scribe, top: float) -> float:
    """One row of numbers with a character to each box, and crosses, dots or dashes in the unused ones."""
    rng, x = draft.rng, draft.rng.uniform(0.2, 2)
    tall = rng.uniform(1.25, rng.choice([2.2, 3]))
    while x < draft.width - 4:
        kind, style = rng.choice(["joined"] * 3 + ["apart", "comb", "comb", "unseen"]), rule_style(rng)
        wide, count = rng.uniform(0.95, rng.choice([1.6, 2, 3.6])), rng.choice([2, 3, 3, 3, 3, 4, 6, 8])
        gap = rng.uniform(0.12, 0.5) * (kind == "apart")
        text = (
            digits(rng, 1, count).rjust(count, rng.choice("0××..-  "))
            if rng.random() < 0.93
            else rng.choice("×.-") * count
        )
        lefts = list(accumulate([wide + gap] * (count - 1), initial=x))
        boxed(
            draft,
            text,
            [complex(left + wide / 2, top + tall / 2) for left in lefts],
            Hand(scribe, rng, draft.pen),
            kind,
        )
        right, bottom = lefts[-1] + wide, top + tall
        line = draft.draw if kind == "comb" else draft.rule
        stretches = [(left, left + wide) for left in lefts] if gap else [(x, right)]
        for first, last in stretches * (kind != "unseen"):
            for y in (top, bottom)[kind == "comb" and rng.random() < 0.6 :]:
                line(complex(first, y), complex(last, y), style)
        teeth = bottom - tall * rng.uniform(0.15, 0.45) if kind == "comb" else top
        for side in sorted({*lefts, *(left + wide for left in lefts[0 if gap else -1 :])}) * (
            kind != "unseen"
        ):
            line(complex(side, teeth), complex(side, bottom), style)
        x = right + rng.uniform(1.8, 4)
    return top + tall - 0.3


def boxed(draft: Draft, text: str, middles: list[complex], hand: Hand, kind: str) -> None:
    """The characters, each in the middle of its box. The line network learns to read them as one line."""
    rng, first, dot = draft.rng, len(draft.lines), draft.rng.uniform(0.1, 0.65)
    hand.width = min(hand.width, 1.15)
    for character, middle in zip(text, middles, strict=True):
        middle += complex(rng.gauss(0, 0.1), rng.gauss(0, 0.07))
        if character != " ":
            writing = typeset([Run(character)], hand)
            size = rng.uniform(1, 1.5) if character == "×" and writing.end < 0.6 else 1
            if character == ".":
                writing = Writing(
                    [np.array([0.5j, 0.05 + 0.5j])], [], writing.spans, [".", " "], [0, 0.3], 0.05, dot
                )
            draft.write(writing, middle - size * writing.end / 2, size, hand.slant / 2)
    singles = draft.lines[first:] = [line._replace(room=(0.45, 0.45)) for line in draft.lines[first:]]
    centres = [line.centres[0] for line in singles] + [singles[-1].centres[-1]]
    path = np.array([singles[0].path[0], singles[-1].path[-1]])
    if rng.random() < 0.5:  # as a form's field has it, from the first box to the last
        path = np.array([middles[0] - 0.4, middles[-1] + 0.4])
    draft.lines[first + (rng.random() < 0.3) :] = [
        singles[0]._replace(text=text.strip() + " ", centres=np.array(centres), path=path, height=1)
    ]
    if kind == "comb":
        whole = np.array([singles[0].path[0], singles[-1].path[-1]])
        draft.cores[-len(singles) :] = [draft.cores[-1]._replace(path=whole, height=1)]


def artwork(draft: Draft, scribe: Scribe, top: float) -> float:
    """Bars, bar codes and blots, such as a logo has: nothing to read."""
    rng, tall = draft.rng, draft.rng.uniform(1.8, 4)
    x, kind = rng.uniform(0, draft.width / 2), rng.random()
    for _ in range(rng.randint(20, 40)):
        if kind < 0.3:
            x += rng.choice([0.12, 0.2, 0.3])
            draft.draw(complex(x, top), complex(x, top + tall), RuleStyle(rng.choice([0.04, 0.1, 0.16]), 1))
        else:
            middle = complex(x + rng.uniform(0, 3), top + tall * rng.uniform(0.2, 0.8))
            blot = middle + np.array([complex(rng.gauss(0, 0.3), rng.gauss(0, 0.1 * tall)) for _ in range(4)])
            draft.marks.append(Mark([blot], 0.1, rng.uniform(0.4, 1), "filled"))
    return top + tall


def nothing(draft: Draft, scribe: Scribe, top: float) -> float:
    return draft.height


type Layout = Callable[[Draft, Scribe, float], float]
# The kinds of page, each with the layouts that it is made of, and how many pages of a hundred are so.
PAGES: dict[tuple[Layout, ...], float] = {
    (table,) * 6 + (note, prose): 48,
    (note,): 27,
    (boxes,) * 5 + (note, note, prose, prose, artwork): 16,
    (puzzle,) * 3 + (prose,): 7,
    (artwork, prose): 2,
    (nothing,): 4,
}


def fill(draft: Draft, scribe: Scribe, layouts: tuple[Layout, ...], crowding: float) -> None:
    """Layouts below one another. The less `crowding`, the more of the page stays bare."""
    rng = draft.rng
    top = rng.uniform(-1, 2) if draft.height > 8 else rng.uniform(0, draft.height / 3)
    while top < draft.height - 1:
        top = rng.choice(layouts)(draft, scribe, top) + 0.65 + rng.expovariate(crowding)
