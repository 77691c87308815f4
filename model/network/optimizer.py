"""One learning step: the gradient, then the rule, with decay and momentum around it."""

from dataclasses import replace
from typing import Any

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.feed_forward import FeedForward, Trace
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.losses import LOSSES, Loss
from inkdigit.network.rates import fixed_rates
from inkdigit.network.rules import Step
from inkdigit.network.schedules import SCHEDULES


class Optimizer:
    """Holds all the state of a training run, the network included, so a pickled one can go on later."""

    def __init__(
        self, network: FeedForward, hyperparameters: Hyperparameters, loss: Loss | None = None
    ) -> None:
        self.network, self.hyperparameters = network, hyperparameters
        output = network.activations[network.last]
        self.loss = loss or LOSSES[hyperparameters.loss_for(output)](output)
        self.rates = fixed_rates(network, hyperparameters)
        self.rule = replace(hyperparameters.rule)  # a copy, because it gains state
        self.rule.start(network)
        self.steps_taken = 0
        self.previous = np.zeros_like(network.weights)  # the last change, without its momentum
        self.velocity = np.zeros_like(network.weights)  # and with it
        self.mean_weights = network.weights.copy()

    def deltas_of(self, index: int, errors: Floats, trace: Trace) -> Floats:
        """δ from e, with the method's change to the backward pass."""
        settings, at_output = self.hyperparameters, index == self.network.last
        if settings.manhattan:  # δ = sgn(e)
            signs: Floats = np.sign(errors)
            return signs * (np.abs(errors) >= settings.dead_zone) if at_output else signs
        if at_output and self.loss.cancels_derivative:
            return errors
        deltas = self.network.chain_rule(index, errors, trace)
        return deltas + settings.flat_spot * errors if settings.flat_spot else deltas  # δ = e·(θ′ + ε)

    def loss_and_gradient(self, rows: Floats, targets: Any) -> tuple[float, Floats]:
        """E and g = ∂E/∂w, both as means over the rows."""
        trace = self.network.forward(rows)
        loss, errors = self.loss(trace.outputs[self.network.last], targets)
        deltas = self.network.backward(trace, errors, self.deltas_of)
        return loss / len(rows), self.network.gradient(trace, deltas)

    def step(self, inputs: Floats, targets: Any, done: float = 0) -> float:
        """Move the weights once, `done` of the way through training. Returns the loss before the move."""
        rows, targets = self.network.rows(inputs, targets)
        loss, gradient = self.loss_and_gradient(rows, targets)
        fade = SCHEDULES[self.hyperparameters.schedule](done)
        gradient = self.with_decay(gradient)
        self.move(Step(gradient, self.rates * fade, self.previous, self.network, rows, targets), fade)
        return loss

    def with_decay(self, gradient: Floats) -> Floats:
        """g + (γ/η)·w, where the decay is to go through the rule."""
        settings = self.hyperparameters
        if settings.decays and settings.decay_into == "slope":
            gamma = self.decay(-self.rates * gradient, shares=self.rates / settings.rate)
            return gradient + gamma / settings.rate * self.network.weights
        return gradient

    def move(self, step: Step, fade: float) -> None:
        settings, weights = self.hyperparameters, self.network.weights
        change = self.rule.change(step)
        if settings.decays and settings.decay_into == "change":  # Δw − γ·w
            change -= self.decay(change, fade=fade) * weights
        self.previous = change  # Quickprop would compound momentum, and diverge
        if settings.momentum:  # Δw + α·Δw_old
            change = self.velocity = change + settings.momentum * self.velocity
        weights += change

        self.steps_taken += 1
        if settings.averaging:  # a running mean, corrected so that the starting weights leave no trace
            share = (1 - settings.averaging) / (1 - settings.averaging**self.steps_taken)
            self.mean_weights += share * (weights - self.mean_weights)

    def decay(self, change: Floats, shares: float | Floats = 1, fade: float = 1) -> float:
        """γ, for a step that would be `change` without it. Each weight decays by γ times its share."""
        limit = self.hyperparameters.zero_sum
        if not limit:
            return self.hyperparameters.decay * fade
        # γ = ΣΔw/Σw explodes as Σw passes through 0, hence the limit.
        total = float(np.sum(shares * self.network.weights))
        return min(max(float(change.sum()) / total, -limit), limit) if total else 0.0

    def finish(self) -> None:
        if self.hyperparameters.averaging:
            self.network.weights[:] = self.mean_weights
