"""Each update rule's own terms, for one weight."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from inkdigit.app.lab.learn.working import Line, Term, Text, line, text
from inkdigit.network.rules import Step
from inkdigit.network.rules.adam import EPSILON
from inkdigit.network.rules.gains import MIN_GAIN

type Working = tuple[list[Line], Text]
"""The lines that lead up to a rule's change, and the formula of that change."""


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
    return [], text("−{rate}·{g}", rate=now.rate, g=now.g)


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
    return [known(old), rate_line], text("−{rate}·{g}", rate=rate, g=now.g)


def delta_bar_delta(now: Moment) -> Working:
    mean = now.at("ḡ", now.old.old_gradient)
    kappa = now.at("κ", now.step.rate * now.old.increment)
    growing, why = {
        1: (text(" + {kappa}", kappa=kappa), "g agrees with its running mean ḡ, so this weight's rate grows"),
        0: (None, "g or its running mean ḡ is 0, so this weight's rate stays"),
        -1: (times("k⁻", now.old.shrink), "g is against its running mean ḡ, so this weight's rate shrinks"),
    }[agreement(now, mean)]
    rate_line, rate = own_rate(now, growing, why)
    return [known(mean), rate_line], text("−{rate}·{g}", rate=rate, g=now.g)


def rprop(now: Moment) -> Working:
    agrees = agreement(now, now.at("sgn(g_old)", now.old.old_gradient))
    growing, why = {
        1: (times("k⁺", now.old.grow), "g kept its sign, so this weight's step grows"),
        0: (None, "there are no two signs to compare, so this weight's step stays"),
        -1: (times("k⁻", now.old.shrink), "g changed sign, so the step shrinks, and the weight rests once"),
    }[agrees]
    rate_line, rate = own_rate(now, growing, why)
    return [rate_line], text("0" if agrees < 0 else "−{rate}·sgn({g})", rate=rate, g=now.g)


def quickprop(now: Moment) -> Working:
    old, previous = now.at("g_old", now.old.old_gradient), now.at("Δw_old", now.step.previous)
    q = now.at("q", now.old.growth(now.step.gradient))
    if q.value == now.old.max_growth:
        why = "the parabola has no low point within reach, so q is its limit m"
        parabola = line(q, "{m}", why, m=Term("m", q.value))
    else:
        why = "the parabola through g_old and g is lowest q old steps from here"
        parabola = line(q, "{g}/({old} − {g})", why, g=now.g, old=old)
    descends = now.old.descent(now.step)[now.index] != 0
    template = "−{rate}·{g} + {q}·{previous}" if descends else "{q}·{previous}"
    change = text(template, rate=now.rate, g=now.g, q=q, previous=previous)
    return ([known(old), parabola], change) if previous.value else descent(now)


def adam(now: Moment) -> Working:
    def mean(symbol: str, rule: Any, name: str, beta: float) -> Term:
        return now.at(symbol, getattr(rule, name) * (1 - beta))  # the rule keeps sums

    b1, b2 = Term("β_1", now.new.beta1), Term("β_2", now.new.beta2)
    m_old, m = (
        mean(name, rule, "gradients", rule.beta1) for name, rule in [("m_old", now.old), ("m", now.new)]
    )
    v_old, v = (
        mean(name, rule, "squares", rule.beta2) for name, rule in [("v_old", now.old), ("v", now.new)]
    )
    lines = [
        line(m, "{b}·{old} + (1 − {b})·{g}", "the running mean of g", b=b1, old=m_old, g=now.g),
        line(v, "{b}·{old} + (1 − {b})·{g}²", "and of g²", b=b2, old=v_old, g=now.g),
    ]
    template = "−{rate}·({m}/(1 − {b1}^{n}))/(√({v}/(1 − {b2}^{n})) + {eps})"
    terms = {"n": Term("n", now.new.count), "eps": Term("ε", EPSILON)}
    return lines, text(template, rate=now.rate, m=m, v=v, b1=b1, b2=b2, **terms)


def levenberg_marquardt(now: Moment) -> Working:
    mu = Term("μ", now.new.last_damping)
    why = "raised until the step lowers the error; all weights are solved for at once, from every g"
    return [known(mu, why)], text("−(JᵀJ + {mu}·I)⁻¹·g", mu=mu)


def agreement(now: Moment, old: Term) -> int:
    return int(np.sign(float(now.g.value) * float(old.value)))


def known(term: Term, note: str = "") -> Line:
    return line(term, "", note)


WORKINGS: dict[str, Callable[[Moment], Working]] = {
    "descent": descent,
    "supersab": supersab,
    "supersab-magnitude": supersab,
    "delta-bar-delta": delta_bar_delta,
    "quickprop": quickprop,
    "levenberg-marquardt": levenberg_marquardt,
    "rprop": rprop,
    "adam": adam,
}


def working_of(now: Moment) -> Working:
    """A rule that was added later is shown by its name until it gets a working here."""
    if now.new.name in WORKINGS:
        return WORKINGS[now.new.name](now)
    return [], text(now.new.name + "({rate}, {g})", rate=now.rate, g=now.g)
