"""A weight's working in the update: its gradient, its rule's terms, decay and momentum."""

from dataclasses import dataclass, replace

import numpy as np

from inkdigit.app.lab.learn.neurons import Neuron
from inkdigit.app.lab.learn.rules import Moment, working_of
from inkdigit.app.lab.learn.working import Line, Term, Text, line, text, total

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
        replay, base = self.target.replay, self.target.replay.hyperparameters.rate
        rate = Term("η", np.broadcast_to(replay.for_rule.rate, replay.gradient.shape)[self.index])
        own = np.broadcast_to(replay.rates, replay.gradient.shape)[self.index] / base
        formula, notes = text("{base}", base=Term("η_0", base)), []
        for factor, note in [
            (Term("c", own), "c is this neuron's factor"),
            (Term("r", replay.fade), "r follows the schedule"),
        ]:
            if factor.value != 1:
                formula = text("{formula}·{factor}", formula=formula, factor=factor)
                notes.append(note)
        return [line(rate, "{formula}", "; ".join(notes), formula=formula)] if notes else [], rate

    def decay(self) -> tuple[list[Line], Term]:
        """What decay does before the rule, and the gradient that the rule then gets."""
        replay, settings = self.target.replay, self.target.replay.hyperparameters
        g, gamma, lines = Term("g", replay.gradient[self.index]), Term("γ", replay.gamma), []
        if settings.zero_sum:
            limited = abs(replay.gamma) == settings.zero_sum
            note = "held at its limit" if limited else "chosen so that all changes sum to zero"
            lines.append(line(gamma, "", f"ΣΔw/Σw over the whole net, {note}"))
        if not (settings.decays and settings.decay_into == "slope"):
            return lines, g
        decayed = Term("g′", replay.for_rule.gradient[self.index])
        terms = {"g": g, "w": self.term, "gamma": gamma, "base": Term("η_0", settings.rate)}
        return [*lines, line(decayed, "{g} + {w}·{gamma}/{base}", "with the decay", **terms)], decayed

    def update(self) -> list[Line]:
        replay, settings, w, index = (
            self.target.replay,
            self.target.replay.hyperparameters,
            self.term,
            self.index,
        )
        (rate_lines, rate), (decay_lines, g) = self.rate(), self.decay()
        rule_lines, change = working_of(
            Moment(replay.before.rule, replay.rule, replay.for_rule, index, g, rate)
        )
        if settings.decays and settings.decay_into == "change":
            change = text("{change} − {gamma}·{w}", change=change, gamma=Term("γ", replay.gamma), w=w)
        if settings.momentum:
            # Quickprop's Δw_old is the old step without its momentum.
            symbol = "Δw_whole" if replay.rule.name == "quickprop" else "Δw_old"
            terms = {
                "alpha": Term("α", settings.momentum),
                "old": Term(symbol, replay.before.velocity[index]),
            }
            change = text("{change} + {alpha}·{old}", change=change, **terms)
        moved = Term("Δw", (replay.velocity if settings.momentum else replay.previous)[index])
        new = Term(f"new {w.symbol}", replay.network.weights[index])
        ending = [line(moved, "{change}", change=change), line(new, "{w} + {moved}", w=w, moved=moved)]
        return [self.gradient(), *rate_lines, *decay_lines, *rule_lines, *ending]
