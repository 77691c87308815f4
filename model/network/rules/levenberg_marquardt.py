"""Levenberg–Marquardt: Newton's step, with JᵀJ for the curvature and a damping that keeps it safe."""

from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.network.feed_forward import FeedForward, Trace
from inkdigit.network.rules.rule import Rule, Step
from inkdigit.network.settings import setting

MAX_WEIGHTS = 5000  # JᵀJ is weights × weights, and solving it takes weights³
MIN_DAMPING, MAX_DAMPING = 1e-9, 1e9
SAMPLES_AT_ONCE = 2048


@dataclass
class LevenbergMarquardt(Rule):
    """Δw = −(JᵀJ + μ·I)⁻¹·g. The damping μ rises until the step lowers the error, then falls again."""

    name = "levenberg-marquardt"
    full_batch = True
    combines = False
    damping: float = setting(0.1, "μ at the start", least=MIN_DAMPING)
    damping_factor: float = setting(4.0, "what μ is multiplied or divided by", least=1.1)

    def start(self, network: FeedForward) -> None:
        require(
            network.weights.size <= MAX_WEIGHTS,
            f"levenberg-marquardt takes at most {MAX_WEIGHTS:,} weights and this net has "
            f"{network.weights.size:,}: lower `hidden`, or give it fewer inputs.",
        )
        self.next_damping = self.last_damping = self.damping

    def change(self, step: Step) -> Floats:
        curvature, error = gauss_newton_matrix(step.network, step.inputs), error_after(0, step)
        identity = np.eye(len(curvature))
        while self.next_damping < MAX_DAMPING:
            damping = self.last_damping = self.next_damping
            change = -np.linalg.solve(curvature + damping * identity, step.gradient).astype(
                step.gradient.dtype
            )
            if error_after(change, step) < error:
                self.next_damping = max(damping / self.damping_factor, MIN_DAMPING)
                return change
            self.next_damping = damping * self.damping_factor
        return np.zeros_like(step.gradient)  # no step helps: this is a minimum


def error_after(change: Floats | float, step: Step) -> float:
    trial = deepcopy(step.network)
    trial.weights += change
    return float(np.square(trial.forward(step.inputs).outputs[trial.last] - step.targets).sum())


def gauss_newton_matrix(network: FeedForward, inputs: Floats) -> Floats:
    """JᵀJ, averaged over the samples."""
    total = np.zeros((network.weights.size, network.weights.size))
    for start in range(0, len(inputs), SAMPLES_AT_ONCE):
        trace = network.forward(inputs[start : start + SAMPLES_AT_ONCE])
        for output in range(network.shapes[network.last].neurons):
            rows = jacobian(network, trace, output)
            total += rows.T @ rows
    return total / len(inputs)


def jacobian(network: FeedForward, trace: Trace, output: int) -> Floats:
    """∂x_output/∂w as (samples, weights): a backward pass that starts from an error of 1 at that output."""
    errors = np.zeros_like(trace.outputs[network.last])
    errors[:, output] = 1
    deltas = network.backward(trace, errors, network.chain_rule)
    columns = []
    for index, layer in network.layers.items():
        columns += [trace.outputs[source][:, :, None] * deltas[index][:, None] for source in layer.links]
        if layer.biases is not None:
            columns.append(deltas[index])
    return np.hstack([column.reshape(len(errors), -1) for column in columns])
