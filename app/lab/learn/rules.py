"""Each update rule's own terms, for one weight."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from inkdigit.app.lab.learn.working import Line, Term, Text, line, text
from inkdigit.network.rules import Step
from inkdigit.network.rules.adam import EPSILON
from inkdigit.network.rules.gains import MIN_GAIN
from inkdigit.network.rules.levenberg_marquardt import MAX_DAMPING

type Working = tuple[list[Line], list[Term]]
"""The lines that lead up to a rule's change, and the terms that they add to its formula."""


@dataclass(frozen=True)
class Moment:
    """A rule before and after it took a step, and the weight to explain."""

    old: Any
    new: Any
    step: Step
    index: int
    g: Term
    rate: Term

    def at(self, symbol: str, values: Any) -> Term:
        return Term(symbol, np.broadcast_to(values, self.step.gradient.shape)[self.index])


def descent(now: Moment) -> Working:
    return [], []


def own_rate(now: Moment, growing: Text | None, why: str) -> tuple[Line, Term]:
    """This weight's new η, from `growing`: what follows the old one in the formula."""
    old, new = now.at("η_old", now.step.rate * now.old.gain), now.at("η", now.step.rate * now.new.gain)
    formula = text("{old}{growing}", old=old, growing=growing or Text("", ""))
    gain = now.new.gain[now.index]
    if gain in (MIN_GAIN, now.new.max_gain):
        template = "max({rate}, {limit})" if gain == MIN_GAIN else "min({rate}, {limit})"
        formula = text(template, rate=formula, limit=Term("η_limit", new.value))
    return line(new, "{formula}", why, formula=formula), new


def times(symbol: str, factor: float) -> Text:
    return text("·{factor}", factor=Term(symbol, factor))


def supersab(now: Moment) -> Working:
    rule, old = now.old, now.at("g_old", now.old.old_gradient)
    factor = rule.factors(now.step.gradient)[now.index]
    if factor == rule.grow:
        growing, why = times("k⁺", factor), "g did not change sign, so this weight's rate grows"
    elif agreement(now, old) < 0:
        growing, why = times("k⁻", factor), "g changed sign, so this weight's rate shrinks"
    else:
        growing, why = times("k", factor), "g got steeper, so this weight's rate shrinks a little"
    rate_line, rate = own_rate(now, growing, why)
    return [known(old), rate_line], [rate]


def delta_bar_delta(now: Moment) -> Working:
    mean = now.at("ḡ", now.old.old_gradient)
    kappa = now.at("κ", now.step.rate * now.old.increment)
    growing, why = {
        1: (text(" + {kappa}", kappa=kappa), "g agrees with its running mean ḡ, so this weight's rate grows"),
        0: (None, "g or its running mean ḡ is 0, so this weight's rate stays"),
        -1: (times("k⁻", now.old.shrink), "g is against its running mean ḡ, so this weight's rate shrinks"),
    }[agreement(now, mean)]
    rate_line, rate = own_rate(now, growing, why)
    return [known(mean), rate_line], [rate]


def rprop(now: Moment) -> Working:
    agrees = agreement(now, now.at("sgn(g_old)", now.old.old_gradient))
    growing, why = {
        1: (times("k⁺", now.old.grow), "g kept its sign, so this weight's step grows"),
        0: (None, "there are no two signs to compare, so this weight's step stays"),
        -1: (times("k⁻", now.old.shrink), "g changed sign, so this weight's step shrinks"),
    }[agrees]
    rate_line, rate = own_rate(now, growing, why)
    direction = now.at("d", now.new.old_gradient)
    if agrees < 0:
        return [rate_line, known(direction, "after such an overshoot, the weight rests once")], [
            rate,
            direction,
        ]
    return [rate_line, line(direction, "sgn({g})", g=now.g)], [rate, direction]


def quickprop(now: Moment) -> Working:
    old, previous = now.at("g_old", now.old.old_gradient), now.at("Δw_old", now.step.previous)
    downhill, q = now.at("G", now.old.descent(now.step)), now.at("q", now.old.growth(now.step.gradient))
    if not previous.value or agreement(now, old) > 0:
        descending = line(downhill, "−{rate}·{g}", rate=now.rate, g=now.g)
    elif agreement(now, old) < 0:
        why = "g changed sign, so the low point lies within the last step, and −η·g could overshoot it again"
        descending = known(downhill, f"−η·g is left out: {why}")
    else:
        descending = known(downhill, "−η·g is left out: g or g_old is 0, so g has not kept its sign")

    if not previous.value:
        parabola = known(q, "it has no effect, as there is no old step")
    elif q.value == now.old.max_growth:
        why = "the parabola has no low point within reach, so q is its limit m"
        parabola = line(q, "{m}", why, m=Term("m", q.value))
    else:
        why = "the parabola through g_old and g is lowest q old steps from here"
        parabola = line(q, "{g}/({old} − {g})", why, g=now.g, old=old)
    return [known(old), descending, parabola], [downhill, q, previous]


def adam(now: Moment) -> Working:
    b1, b2 = Term("β_1", now.new.beta1, is_exact=True), Term("β_2", now.new.beta2, is_exact=True)
    m_old, m = (now.at(name, rule.mean) for name, rule in [("m_old", now.old), ("m", now.new)])
    v_old, v = (now.at(name, rule.mean_square) for name, rule in [("v_old", now.old), ("v", now.new)])
    lines = [
        line(m, "{b}·{old} + (1 − {b})·{g}", "the running mean of g", b=b1, old=m_old, g=now.g),
        line(v, "{b}·{old} + (1 − {b})·{g}²", "and of g²", b=b2, old=v_old, g=now.g),
    ]
    return lines, [m, v, b1, b2, Term("n", now.new.count), Term("ε_0", EPSILON)]


def levenberg_marquardt(now: Moment) -> Working:
    mu = Term("μ", now.new.last_damping)
    why = "raised until the step lowers the error; all weights are solved for at once, from every g"
    if now.new.next_damping >= MAX_DAMPING:
        why = "no μ gives a step that lowers the error, so this is a minimum, and no weight moves"
    return [known(mu, why)], [mu]


def agreement(now: Moment, old: Term) -> int:
    return int(np.sign(float(now.g.value) * float(old.value)))


def known(term: Term, note: str = "") -> Line:
    return line(term, "", note)


WORKINGS: frozendict[str, Callable[[Moment], Working]] = frozendict(
    {
        "descent": descent,
        "supersab": supersab,
        "supersab-magnitude": supersab,
        "delta-bar-delta": delta_bar_delta,
        "quickprop": quickprop,
        "levenberg-marquardt": levenberg_marquardt,
        "rprop": rprop,
        "adam": adam,
    }
)
