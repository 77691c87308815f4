"""The values inside the networks, for people to look at."""

from typing import Any

import cv2
import numpy as np
import pybase64

from inkdigit.common.arrays import Floats, Raster
from inkdigit.ink.features import POOL, direction_planes, pooled
from inkdigit.ink.glyph import SIDE, glyph
from inkdigit.ink.ink import Drawing, Ink
from inkdigit.ink.region import box_around
from inkdigit.ink.strip import HEIGHT
from inkdigit.ink.surface import Surface
from inkdigit.ink.symbols import ALPHABET
from inkdigit.network.feed_forward import Trace
from inkdigit.network.network import Network
from inkdigit.reading.digits import DigitReader, meant
from inkdigit.reading.results import LineView, PageView
from inkdigit.recognition.lines import Transcription
from inkdigit.segmentation.maps import CELL, CORE, LEVEL_RULE, UPRIGHT_RULE, WORD, Maps

MARGIN = 4  # pixels of paper around a character's picture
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


def details(digits: DigitReader, ink: Ink) -> dict[str, Any]:
    """The digit network's values, and the ink in a form that can be trained on."""
    values = {"inside": inside(digits, ink)}
    if isinstance(ink, Drawing):
        return values | {"strokes": [stroke.tolist() for stroke in ink.strokes]}
    return {**values, "image": data_url(np.pad(ink.darkness, MARGIN))}


def line_view(line: Transcription) -> LineView:
    width = line.framing.width
    box = box_around(line.framing.to_page(np.array([0, width, 1j * HEIGHT, width + 1j * HEIGHT])))
    return LineView(box, data_url(line.strip), list(ALPHABET), listed(line.outputs))


def page_view(page: int, surface: Surface, maps: Maps) -> PageView:
    values = maps.values
    darkness = surface.view(maps.origin, maps.cell / CELL, (CELL * len(values), CELL * values.shape[1]))
    words = values[..., CORE] * values[..., WORD]
    chances = (values[..., CORE] - words, words, values[..., [LEVEL_RULE, UPRIGHT_RULE]].max(axis=2))
    return PageView(page, data_url(darkness), *(data_url((255 * each).astype(np.uint8)) for each in chances))


def data_url(darkness: Raster) -> str:
    png = cv2.imencode(".png", 255 - darkness)[1]
    return "data:image/png;base64," + pybase64.b64encode_as_string(png.tobytes())
