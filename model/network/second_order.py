"""Rules that estimate the error surface's curvature and jump towards its minimum."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import require
from inkdigit.network.network import Network, Trace
from inkdigit.network.rules import Rule, Step
from inkdigit.network.settings import setting

MAX_MARQUARDT_WEIGHTS = 5000  # JᵀJ is weights × weights, and solving it takes weights³
SAMPLES_AT_ONCE = 2048


@dataclass
class Quickprop(Rule):
    """Δw = G + P: a gradient step, plus a jump to the low point of a parabola through the last two slopes."""

    name = "quickprop"
    full_batch = True
    max_growth: float = setting(1.75, "m, the most that a step may grow over the last", least=1e-6)

    def start(self, network: Network) -> None:
        self.old_slope = np.zeros_like(network.weights)

    def change(self, step: Step) -> Floats:
        slope, drop = step.slope, self.old_slope - step.slope
        same_sign = slope * self.old_slope > 0
        # q = S/(S_old − S), unless that is too far, has no value, or leads uphill because the slope grew.
        usable = (np.abs(slope) <= self.max_growth * np.abs(drop)) & (drop != 0)
        usable &= ~(same_sign & (slope * drop < 0))
        growth = np.divide(slope, drop, out=np.full_like(slope, self.max_growth), where=usable)
        self.old_slope[:] = slope
        change: Floats = step.rate * slope * (same_sign | (step.previous == 0)) + growth * step.previous
        return change


@dataclass
class LevenbergMarquardt(Rule):
    """Δw = (JᵀJ + μ·I)⁻¹·S. The damping μ rises until the step lowers the error, then falls again."""

    name = "levenberg-marquardt"
    full_batch = True
    combines = False
    damping: float = setting(0.1, "μ at the start", least=1e-9)
    damping_factor: float = setting(4.0, "what μ is multiplied or divided by", least=1.1)

    def start(self, network: Network) -> None:
        require(
            network.weights.size <= MAX_MARQUARDT_WEIGHTS,
            f"levenberg-marquardt takes at most {MAX_MARQUARDT_WEIGHTS:,} weights and this net has "
            f"{network.weights.size:,}: lower --hidden, or use --features pixels.",
        )
        self.current_damping = self.damping

    def change(self, step: Step) -> Floats:
        network = step.network

        def error_after(change: Floats | float) -> float:
            trial = Network(network.architecture, network.weights + change)
            return float(np.square(trial.predict(step.inputs) - step.targets).sum())

        curvature, error = gauss_newton_matrix(network, step.inputs), error_after(0)
        identity = np.eye(len(curvature))
        while self.current_damping < 1e9:
            damped = curvature + self.current_damping * identity
            change = np.linalg.solve(damped, step.slope).astype(step.slope.dtype)
            if error_after(change) < error:
                self.current_damping = max(self.current_damping / self.damping_factor, 1e-9)
                return change
            self.current_damping *= self.damping_factor
        return np.zeros_like(step.slope)  # no step helps: this is a minimum


def gauss_newton_matrix(network: Network, inputs: Floats) -> Floats:
    """JᵀJ, averaged over the samples."""
    total = np.zeros((network.weights.size, network.weights.size))
    for start in range(0, len(inputs), SAMPLES_AT_ONCE):
        trace = network.forward(inputs[start : start + SAMPLES_AT_ONCE])
        for output in range(network.architecture.outputs):
            rows = jacobian(network, trace, output)
            total += rows.T @ rows
    return total / len(inputs)


def jacobian(network: Network, trace: Trace, output: int) -> Floats:
    """∂x_output/∂w as (samples, weights): a backward pass that starts from an error of 1 at that output."""
    errors = np.zeros_like(trace.outputs[network.last])
    errors[:, output] = 1
    signals = network.backward(trace, errors, network.true_signals)
    columns = []
    for index, layer in network.layers.items():
        columns += [trace.outputs[source][:, :, None] * signals[index][:, None] for source in layer.links]
        if layer.thresholds is not None:
            columns.append(signals[index])
    return np.hstack([column.reshape(len(errors), -1) for column in columns])
