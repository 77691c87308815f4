"""One learning step: forward, backward, then the rule with momentum and decay around it."""

from dataclasses import replace

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.hyperparameters import SCHEDULES, Hyperparameters
from inkdigit.network.losses import LOSSES
from inkdigit.network.network import Network, Trace
from inkdigit.network.rates import fixed_rates
from inkdigit.network.rules import Step


class Optimizer:
    def __init__(self, network: Network, hyperparameters: Hyperparameters) -> None:
        self.network, self.hyperparameters = network, hyperparameters
        self.loss = LOSSES[hyperparameters.loss_for(network.architecture)](network.activations[-1])
        self.rates = fixed_rates(network, hyperparameters)
        self.rule = replace(hyperparameters.rule)  # a copy, because it gains state
        self.rule.start(network)
        # Two buffers take turns, so that a change made in place is still there as the next step's Δw_old.
        self.buffers = [(flat, network.layers_of(flat)) for flat in np.zeros_like([network.weights] * 2)]
        self.previous, self.velocity = np.zeros_like(network.weights), np.zeros_like(network.weights)

    def signalling(self, index: int, errors: Floats, trace: Trace) -> Floats:
        """f from e, with the method's change to the backward pass."""
        at_output = index == self.network.last
        if self.hyperparameters.manhattan:
            signs: Floats = np.sign(errors)
            return signs * (np.abs(errors) >= self.hyperparameters.dead_zone) if at_output else signs
        if at_output and self.loss.cancels_derivative:
            return errors
        signals = self.network.true_signals(index, errors, trace)
        return (
            signals + self.hyperparameters.flat_spot * errors if self.hyperparameters.flat_spot else signals
        )

    def slope(self, inputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
        """S = −∂E/∂w as a mean over the rows, and the outputs that it was measured at."""
        self.buffers.reverse()
        slope, layers = self.buffers[0]
        trace = self.network.forward(inputs)
        outputs = trace.outputs[self.network.last]
        signals = self.network.backward(trace, self.loss.errors(outputs, targets), self.signalling)
        self.network.mean_slopes(trace, signals, into=layers)
        return slope, outputs

    def step(self, inputs: Floats, targets: Floats, done: float = 0) -> Floats:
        """Move the weights once, `done` of the way through training. Returns the outputs before the move."""
        hyperparameters, weights = self.hyperparameters, self.network.weights
        slope, outputs = self.slope(inputs, targets)
        fade = SCHEDULES[hyperparameters.schedule](done)
        decays = hyperparameters.decay or hyperparameters.zero_sum
        if decays and hyperparameters.decay_into == "slope":
            slope -= self.decay(hyperparameters.rate * slope, fade=1) / hyperparameters.rate * weights
        change = self.rule.change(
            Step(slope, self.rates * fade, self.previous, self.network, inputs, targets)
        )
        if decays and hyperparameters.decay_into == "change":
            change -= self.decay(change, fade) * weights
        self.previous = change  # without momentum: Quickprop would compound it, and diverge
        if hyperparameters.momentum:
            self.velocity *= hyperparameters.momentum
            self.velocity += change
            change = self.velocity
        weights += change
        return outputs

    def decay(self, change: Floats, fade: float) -> float:
        """γ, for a step that would be `change` without it."""
        limit = self.hyperparameters.zero_sum
        if not limit:
            return self.hyperparameters.decay * fade
        # γ = ΣΔw/Σw explodes as Σw passes through 0, hence the limit.
        total = float(self.network.weights.sum())
        return min(max(float(change.sum()) / total, -limit), limit) if total else 0.0
