"""A neuron's working in both passes. The values are the library's; only the words are made here."""

from dataclasses import dataclass, replace

import numpy as np

from inkdigit.app.lab.learn.lesson import Lesson
from inkdigit.app.lab.learn.replay import Replay
from inkdigit.app.lab.learn.working import Line, Term, Text, line, text, total

# θ(a), and θ′. {s} is the steepness and its dot, or nothing where that is 1.
ACTIVATIONS = frozendict(
    {
        "sigmoid": ("1/(1 + exp(−{s}{a}))", "{s}{x}·(1 − {x})"),
        "gaussian": ("exp(−{s}{a}²)", "(−2·{s}{a}·{x})"),
        "tanh": ("tanh({s}{a})", "{s}(1 − {x}²)"),
        "relu": ("max(0, {a})", "[{a} > 0]"),
        "softmax": ("exp({a})/({powers})", ""),
        "linear": ("{a}", "1"),
        "step": ("[{a} > 0]", "1"),
    }
)
# What an output neuron adds to E, and its error.
LOSSES = frozendict(
    {
        "squared": ("({t} − {x})²/2", "{t} − {x}"),
        "absolute": ("abs({t} − {x})", "sgn({t} − {x})"),
        "cross-entropy": ("−{t}·ln({x}) − (1 − {t})·ln(1 − {x})", "{s}({t} − {x})"),
    }
)


@dataclass(frozen=True)
class Neuron:
    """One neuron, as one of the step's patterns passes through it."""

    lesson: Lesson
    replay: Replay
    layer: int
    place: int  # in its layer
    pattern: int  # in the table

    @property
    def number(self) -> int:
        return sum(self.lesson.recipe.architecture.sizes[: self.layer]) + self.place + 1

    @property
    def activation(self) -> str:
        shape = self.lesson.recipe.architecture
        return {0: shape.input_activation, shape.last: shape.output}.get(self.layer, shape.activation)

    @property
    def is_output(self) -> bool:
        return self.layer == self.replay.network.last

    def neighbours(self, distance: int) -> list[Neuron]:
        layer = self.layer + distance
        size = self.lesson.recipe.architecture.sizes[layer]
        return [replace(self, layer=layer, place=place) for place in range(size)]

    def term(self, letter: str) -> Term:
        """Its a, x, e, δ, b or t."""
        replay, row = self.replay, self.pattern - self.lesson.batch(self.lesson.step).start
        if letter == "t":
            value = self.lesson.patterns.targets[self.pattern, self.place]
        elif letter == "b":
            value = replay.before.network.layers[self.layer].block[-1, self.place]
        else:
            kept = {"a": replay.trace.sums, "x": replay.trace.outputs, "e": replay.errors, "δ": replay.deltas}
            value = kept[letter][self.layer][row, self.place]
        return Term(f"{letter}_{self.number}", value)

    def weight_from(self, source: Neuron) -> Term:
        weights = self.replay.before.network.layers[self.layer].block
        return Term(f"w_{source.number},{self.number}", weights[source.place, self.place])

    def own_terms(self) -> dict[str, Term | Text]:
        steepness = self.lesson.recipe.architecture.slope
        factor = Text("", "") if steepness == 1 else text("{s}·", s=Term("s", steepness))
        return {"s": factor} | {letter: self.term(letter) for letter in ("axt" if self.is_output else "ax")}

    def forward(self) -> list[Line]:
        shape, a, x = self.lesson.recipe.architecture, self.term("a"), self.term("x")
        if self.layer:
            parts = [
                text("{w}·{x}", w=self.weight_from(each), x=each.term("x")) for each in self.neighbours(-1)
            ]
            parts += [text("{b}", b=self.term("b"))] if shape.thresholds else []
            summing = line(a, "{sum}", sum=total(parts))
        else:
            given = Term(f"input_{self.number}", self.lesson.patterns.inputs[self.pattern, self.place])
            if (shape.input_range, self.activation) == ((0, 1), "linear"):
                return [line(x, "{given}", given=given)]
            low, high = Term("low", shape.input_range[0]), Term("high", shape.input_range[1])
            summing = line(a, "{low} + ({high} − {low})·{given}", low=low, high=high, given=given)
        powers = total(text("exp({a})", a=each.term("a")) for each in self.neighbours(0))
        template = ACTIVATIONS[self.activation][0]
        return [
            summing,
            line(x, template, f"{self.activation} activation", powers=powers, **self.own_terms()),
        ]

    def error(self) -> list[Line]:
        """Of an output neuron: the pattern's loss, and its own error."""
        outputs, loss = self.neighbours(0), self.replay.loss
        name = self.replay.hyperparameters.loss_for(loss.output)
        share, error = (
            ("−{t}·ln({x})", "{t} − {x}")
            if loss.cancels_derivative and self.activation == "softmax"
            else LOSSES[name]
        )
        shares = total(text(share, **each.own_terms()) for each in outputs)
        value, _ = loss(*(np.array([[each.term(letter).value for each in outputs]]) for letter in "xt"))
        return [
            line(
                Term("E", value),
                "{shares}",
                f"{name} loss",
                shares=Text(*(s.replace("+ −", "− ") for s in shares)),
            ),
            line(self.term("e"), error, "", **self.own_terms()),
        ]

    def backward(self) -> list[Line]:
        if self.is_output:
            return [self.delta()]
        parts = (text("{w}·{d}", w=each.weight_from(self), d=each.term("δ")) for each in self.neighbours(1))
        return [line(self.term("e"), "{sum}", sum=total(parts)), self.delta()]

    def delta(self) -> Line:
        settings, delta = self.replay.hyperparameters, self.term("δ")
        terms = self.own_terms() | {"e": self.term("e"), "eps": Term("ε", settings.flat_spot)}
        if settings.manhattan:
            template = "sgn({e})·[abs({e}) ≥ {zone}]" if self.is_output else "sgn({e})"
            return line(
                delta,
                template,
                "only the error's sign counts",
                zone=Term("zone", settings.dead_zone),
                **terms,
            )
        if self.is_output and self.replay.loss.cancels_derivative:
            return line(delta, "{e}", "with cross-entropy, θ′ cancels", **terms)
        if self.activation == "softmax":
            shared = total(text("{e}·{x}", e=each.term("e"), x=each.term("x")) for each in self.neighbours(0))
            template = "{x}·({e} − ({shared}))" + (" + {eps}·{e}" if settings.flat_spot else "")
            return line(delta, template, "each softmax output depends on all sums", shared=shared, **terms)
        derivative = ACTIVATIONS[self.activation][1]
        if settings.flat_spot:
            return line(
                delta, "{e}·(" + derivative + " + {eps})", "ε keeps a saturated neuron learning", **terms
            )
        return line(delta, "{e}·" + derivative, "", **terms)
