"""Muon (Jordan and others, 2024): a step of equal length in every direction that a layer's gradient spans."""

from dataclasses import dataclass

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.network.rules.adam import Adam
from inkdigit.network.rules.rule import Step


@dataclass
class Muon(Adam):
    """Δw = −η·U·Vᵀ for each hidden layer, where U·Σ·Vᵀ is its mean gradient. The rest is left to Adam."""

    name = "muon"

    def change(self, step: Step) -> Floats:
        change, network = super().change(step), step.network
        ahead = (1 - self.beta1) * step.gradient + self.beta1 * self.mean  # Nesterov's look-ahead
        gradients = network.layers_of(ahead)
        for index, layer in list(network.layers_of(change).items())[:-1]:
            for source, links in layer.links.items():
                direction = orthogonalised(gradients[index].links[source])
                links[:] = direction * (-0.2 * step.rate * max(links.shape) ** 0.5)  # as long as Adam's
        return change


def orthogonalised(matrix: Floats) -> Floats:
    """Nearly U·Vᵀ. Each Newton–Schulz step pushes all singular values towards 1, without finding them."""
    matrix = matrix / (float(np.linalg.norm(matrix)) + 1e-12)
    for _ in range(5):
        gram = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * gram @ gram - 4.775 * gram)
    return matrix
