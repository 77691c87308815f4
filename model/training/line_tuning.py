"""Teaching the line network a user's own lines, beside synthesised ones so that it does not forget."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count

import cv2
import numpy as np
from numpy.random import Generator

from inkdigit.common.arrays import Floats, Raster
from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent
from inkdigit.data.samples import LineSample
from inkdigit.ink.strip import HEIGHT, WIDTH_STEP
from inkdigit.ink.strip_features import CHANNELS
from inkdigit.ink.symbols import ALPHABET, RARE_SIGNS, SYMBOLS, UNREAD
from inkdigit.network.activations import Softmax
from inkdigit.network.convolution import ConvolutionalNetwork
from inkdigit.network.ctc import Ctc, Transcript
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.optimizer import Optimizer
from inkdigit.network.rules.muon import Muon
from inkdigit.network.training import train_on_batches
from inkdigit.reading.weights import Model, reading_networks
from inkdigit.recognition.outputs import LineNetwork
from inkdigit.recognition.vote import SAY_AFTER_TUNING
from inkdigit.training.line_examples import LineExample, batches_of, outputs_for, synthetic_examples

HYPERPARAMETERS = Hyperparameters(Muon(), rate=0.0005, batch=32, schedule="one-cycle")
LOT = 1600  # lines that are prepared together: 50 steps
MOST_COPIES = 120  # of each of the user's lines, over all of training
USUAL_LOTS, LEAST_LOTS, LEAST_PASSES = 15, 3, 3
SEPARATORS = ".,-/:= "
STAGE = "Learning the lines"


def tuned_line_network(
    model: Model,
    samples: Iterable[LineSample],
    seed: int,
    progress: Progress = silent,
    most_lots: int | None = None,
) -> Model:
    """The model, with a line network that has also learned these lines and their texts."""
    own = [LineExample(strip, transcript_of(text, left_out)) for strip, text, left_out in samples]
    require(own, "There are no lines to train on.")
    # At most half of a lot is the user's, and the rest is rehearsal.
    copies = max(min(MOST_COPIES * len(own), USUAL_LOTS * LOT // 2), LEAST_PASSES * len(own))
    lots = max(math.ceil(copies / (LOT // 2)), LEAST_LOTS)
    if most_lots and most_lots < lots:
        copies, lots = copies * most_lots // lots, most_lots

    network = with_whole_alphabet(reading_networks(model)[0])
    optimizer, per_lot = Optimizer(network, HYPERPARAMETERS, Ctc(Softmax())), LOT // HYPERPARAMETERS.batch
    progress(STAGE, 0, lots * per_lot)
    for step, loss in train_on_batches(optimizer, mixed(own, copies // lots, seed), lots * per_lot, 10):
        progress(STAGE, step, lots * per_lot, f"loss {loss:.3f}")
    return replace(model, line_network=LineNetwork(network), digit_say=SAY_AFTER_TUNING)


def with_whole_alphabet(old: LineNetwork) -> ConvolutionalNetwork:
    """A copy to train. A symbol that it lacks starts as a rare kind of ?."""
    *hidden, last = old.network.plan
    network = ConvolutionalNetwork(CHANNELS, (*hidden, replace(last, neurons=len(ALPHABET))), Softmax())
    known = [old.alphabet.index(symbol if symbol in old.alphabet else UNREAD) for symbol in ALPHABET]
    for index, layer in network.layers.items():
        layer.block[:] = old.network.layers[index].block[:, known if index == network.last else slice(None)]
    network.layers[network.last].block[-1] -= [3 * (symbol not in old.alphabet) for symbol in ALPHABET]
    return network


def transcript_of(text: str, left_out: str) -> Transcript:
    """The text as the network would give it, with a ? for a word and a space after every number."""
    label = re.sub(f"[^{re.escape(SYMBOLS)}]+", UNREAD, " ".join(text.split()))
    omitted = "".join(symbol for symbol in SEPARATORS if symbol in left_out)
    omitted += UNREAD if UNREAD in label else ""  # the network gives one for each letter
    also = tuple((ALPHABET.index(UNREAD), ALPHABET.index(sign)) for sign in RARE_SIGNS)
    # A space that is both optional and required would multiply the paths, and so reward long runs of spaces.
    label += " " * (bool(label) and " " not in omitted)
    return Transcript(outputs_for(label), None, tuple(outputs_for(omitted).tolist()), also)


def mixed(own: list[LineExample], share: int, seed: int) -> Iterator[tuple[Floats, list[Transcript]]]:
    """Batches without end, from lots that each hold `share` of the user's lines."""
    rng = np.random.default_rng(seed)
    order = (index for _ in count() for index in rng.permutation(len(own)))
    for number in count():
        chosen = [own[next(order)] for _ in range(share)]
        lot = [LineExample(augmented(strip, rng), transcript) for strip, transcript in chosen]
        yield from batches_of(
            lot + synthetic_examples((seed, 5, number), LOT - share), HYPERPARAMETERS.batch, rng
        )


def augmented(strip: Raster, rng: Generator) -> Raster:
    """The line in a slightly different hand: another width, height and slant, and a wavering pen."""
    wide, tall = np.exp(rng.normal(0, [0.13, 0.08]))
    width = WIDTH_STEP * math.ceil(strip.shape[1] * wide / WIDTH_STEP)
    ys, xs = np.indices((HEIGHT, width), np.float32)
    waver = cv2.resize(
        rng.normal(0, 1.1, (3, width // 12 + 2, 2)), (width, HEIGHT), interpolation=cv2.INTER_CUBIC
    )
    down = (ys - HEIGHT / 2) / tall
    sources = (
        np.dstack([xs / wide + rng.normal(0, 0.14) * down, down + HEIGHT / 2 + rng.normal(0, 1)]) + waver
    )
    warped = cv2.remap(strip, sources.astype(np.float32), None, cv2.INTER_LINEAR)
    paler_or_darker: Raster = (255 * (warped / 255) ** np.exp(rng.normal(0, 0.25))).astype(np.uint8)
    return paler_or_darker
