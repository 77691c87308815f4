"""The values inside the network for one digit, for people to look at."""

from typing import Any

import cv2
import numpy as np

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.features import POOL, direction_planes, pooled
from inkdigit.ink.glyph import SIDE, glyph
from inkdigit.ink.ink import Ink
from inkdigit.network.feed_forward import Trace
from inkdigit.network.network import Network
from inkdigit.reading.digits import DigitReader, meant

SHAPES = frozendict(directions=(8, 8, 8), pixels=(8, 8), trajectory=(-1, 6))


def inside(reader: DigitReader, ink: Ink) -> dict[str, Any]:
    network, kind, ink = reader.model.network, reader.model.features, meant(ink) or ink
    features, picture = reader.features([ink]), glyph(ink.raster())
    trace = network.trace(features)
    values = features.reshape(SHAPES[kind])
    evidence = None
    if kind != "trajectory":
        best = max(reader.digit_outputs, key=lambda index: trace.outputs[network.last][0, index])
        credit = values * input_gradient(network, trace, best).reshape(values.shape)
        evidence = on_the_ink(credit, picture) if kind == "directions" else cv2.resize(credit, (SIDE, SIDE))
        evidence /= np.abs(evidence).max() + 1e-30
    return {
        "glyph": listed(picture / max(int(picture.max()), 1)),
        "features": {"kind": kind, "values": listed(values)},
        "layers": [listed(trace.outputs[index][0]) for index in range(1, network.last + 1)],
        "evidence": None if evidence is None else listed(evidence),
    }


def input_gradient(network: Network, trace: Trace, best: int) -> Floats:
    """How each input raises the best guess's sum above the other outputs' sums."""

    def deltas_of(index: int, errors: Floats, trace: Trace) -> Floats:
        # Start behind the output activation, whose derivative vanishes when the net is sure.
        return errors if index == network.last else network.chain_rule(index, errors, trace)

    outputs = trace.outputs[network.last]
    lead = np.full_like(outputs, -1 / (outputs.size - 1))
    lead[0, best] = 1
    return deltas_of(0, network.errors_at(0, network.backward(trace, lead, deltas_of), trace), trace)


def on_the_ink(credit: Floats, picture: Raster) -> Floats:
    """Hand each feature's credit back to the pixels whose edges made it."""
    planes = direction_planes([picture])
    shares = POOL.T @ (credit / (pooled(planes)[0] + 1e-6)) @ POOL
    edges: Floats = (planes[:, 0] * shares).sum(axis=0)
    return cv2.GaussianBlur(edges, (0, 0), 1)


def listed(values: Floats) -> Any:
    return values.astype(float).round(3).tolist()
