"""A weight's working in the update: its gradient, its rule's terms, decay and momentum."""

from dataclasses import dataclass, replace

import numpy as np

from inkdigit.app.lab.formulas import change_template, decays_gradient, momentum_symbol
from inkdigit.app.lab.learn.neurons import Neuron
from inkdigit.app.lab.learn.rules import WORKINGS, Moment, known
from inkdigit.app.lab.learn.working import Line, Term, Text, line, text, total
from inkdigit.network.rules.gains import GainRule

MAX_TERMS = 8  # of a sum that is written out


@dataclass(frozen=True)
class Weight:
    index: int  # in the flat array
    source: Neuron | None  # a bias has none
    target: Neuron

    @property
    def term(self) -> Term:
        return self.target.weight_from(self.source) if self.source else self.target.term("b")

    def product(self, pattern: int) -> Text:
        """δ·x for one pattern. A bias is a weight on an input of 1."""
        x = replace(self.source, pattern=pattern).term("x") if self.source else Term("1", 1)
        return text("{d}·{x}", d=replace(self.target, pattern=pattern).term("δ"), x=x)

    def gradient(self) -> Line:
        lesson = self.target.lesson
        g = Term("g", self.target.replay.gradient[self.index])
        products = [self.product(pattern) for pattern in lesson.batch(lesson.step)]
        if len(products) == 1:
            return line(g, "−{product}", "the gradient, ∂E/∂w", product=products[0])
        shown = products if len(products) <= MAX_TERMS else [*products[:MAX_TERMS], Text("", "…")]
        terms = Text(f"Σ {products[0].formula}", f"({total(shown).numbers})")
        note = "the mean gradient"
        return line(g, "−{terms}/{n}", note, terms=terms, n=Term("n", len(products)))

    def rate(self) -> tuple[list[Line], Term]:
        """This weight's η, and where it comes from if it is not simply the one that was set."""
        replay, settings = self.target.replay, self.target.replay.hyperparameters
        symbol = "η_base" if isinstance(replay.rule, GainRule) else "η"  # such a rule makes its own η of it
        rate = Term(symbol, np.broadcast_to(replay.for_rule.rate, replay.gradient.shape)[self.index])
        own = np.broadcast_to(replay.rates, replay.gradient.shape)[self.index] / settings.rate
        formula, notes = text("{base}", base=Term("η_0", settings.rate)), []
        for factor, note, is_used in [
            (Term("c", own), "c is this neuron's factor", np.ndim(replay.rates) > 0),
            (Term("r", replay.fade), "r follows the schedule", settings.schedule != "constant"),
        ]:
            if is_used:
                formula = text("{formula}·{factor}", formula=formula, factor=factor)
                notes.append(note)
        return [line(rate, "{formula}", "; ".join(notes), formula=formula)] if notes else [], rate

    def decay(self) -> tuple[list[Line], Term]:
        """What decay does before the rule, and the gradient that the rule then gets."""
        replay, settings = self.target.replay, self.target.replay.hyperparameters
        g, gamma, lines = Term("g", replay.gradient[self.index]), Term("γ", replay.gamma), []
        if settings.zero_sum:
            limited = abs(replay.gamma) == settings.zero_sum
            note = "held at its limit, so Σw moves" if limited else "chosen so that all changes sum to zero"
            lines.append(known(gamma, f"ΣΔw/Σw over the whole net, before the decay; {note}"))
        if not decays_gradient(settings):
            return lines, g
        decayed = Term("g′", replay.for_rule.gradient[self.index])
        terms = {"g": g, "w": self.term, "gamma": gamma, "base": Term("η_0", settings.rate)}
        return [*lines, line(decayed, "{g} + {w}·{gamma}/{base}", "with the decay", **terms)], decayed

    def sum_of_weights(self) -> Line:
        replay = self.target.replay
        old, new = (float(each.network.weights.sum()) for each in (replay.before, replay))
        moved = Term("ΣΔw", round(new - old, 12))  # without the floats' own noise
        return line(
            Term("new Σw", new), "{old} + {moved}", "of the whole net", old=Term("Σw", old), moved=moved
        )

    def update(self) -> list[Line]:
        replay, settings = self.target.replay, self.target.replay.hyperparameters
        (rate_lines, rate), (decay_lines, g) = self.rate(), self.decay()
        now = Moment(replay.before.rule, replay.rule, replay.for_rule, self.index, g, rate)
        rule_lines, rule_terms = WORKINGS[replay.rule.name](now)
        terms = [
            rate,
            Term("γ", replay.gamma),
            Term("α", settings.momentum),
            now.at(momentum_symbol(settings), replay.before.velocity),
            *rule_terms,
        ]
        moved = now.at("Δw", replay.velocity if settings.momentum else replay.previous)
        change = text(change_template(settings), g=g, w=self.term, **{term.symbol: term for term in terms})
        new = now.at(f"new {self.term.symbol}", replay.network.weights)
        ending = [
            line(moved, "{change}", change=change),
            line(new, "{w} + {moved}", w=self.term, moved=moved),
        ]
        if settings.zero_sum:
            ending.append(self.sum_of_weights())
        return [self.gradient(), *rate_lines, *decay_lines, *rule_lines, *ending]
