"""Trains a lesson's net up to its step, and takes notes of that step as the library makes it."""

from copy import deepcopy
from itertools import count, islice
from typing import Any

from inkdigit.app.lab.learn.lesson import Lesson
from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import PerLayer, Trace
from inkdigit.network.network import Network
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.rules import Step
from inkdigit.network.training import train_on_batches


class Replay(Optimizer):
    """An optimizer that keeps the values of its last step. `before` is itself, one step earlier."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__(
            Network(lesson.recipe.architecture, lesson.weights.copy()), lesson.recipe.hyperparameters
        )
        self.errors: PerLayer = {}
        self.deltas: PerLayer = {}
        self.gamma = 0.0

        inputs, targets = lesson.patterns
        batches = ((inputs[rows], targets[rows]) for rows in map(lesson.batch, count(1)))
        run = train_on_batches(self, batches, lesson.steps)
        self.losses = [progress.loss for progress in islice(run, lesson.step - 1)]
        self.before: Optimizer = deepcopy(self)
        next(run)

    def deltas_of(self, index: int, errors: Floats, trace: Trace) -> Floats:
        self.trace, self.errors[index] = trace, errors
        self.deltas[index] = super().deltas_of(index, errors, trace)
        return self.deltas[index]

    def with_decay(self, gradient: Floats) -> Floats:
        self.gradient = gradient.copy()  # a rule may overwrite it
        return super().with_decay(gradient)

    def decay(self, *arguments: Any, **keywords: Any) -> float:
        self.gamma = super().decay(*arguments, **keywords)
        return self.gamma

    def move(self, step: Step, fade: float) -> None:
        self.for_rule, self.fade = step._replace(gradient=step.gradient.copy()), fade
        super().move(step, fade)
