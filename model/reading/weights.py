"""The weights file: one .npz that loads without pickle."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError, require
from inkdigit.common.files import write_atomically
from inkdigit.ink.features import FEATURES
from inkdigit.ink.strip_features import CHANNELS, ROWS
from inkdigit.ink.symbols import ALPHABET, DIGITS
from inkdigit.network.activations import Linear, Softmax
from inkdigit.network.architecture import MAX_WEIGHTS, Architecture, upgraded
from inkdigit.network.convolution import Convolution, ConvolutionalNetwork
from inkdigit.network.network import Network
from inkdigit.network.recurrent import build
from inkdigit.reading.older_weights import header_of_format_3
from inkdigit.recognition.outputs import LineNetwork
from inkdigit.segmentation.maps import CELL, COARSEST, OUTPUTS

FORMAT = 3
SHIPPED = Path(str(files("inkdigit.reading") / "shipped.npz"))
DIGIT_CLASSES = tuple(DIGITS)
# "none" is a letter, sign or scribble, and "several" is more than one digit.
CLASSES = (*DIGIT_CLASSES, "none", "several")


@dataclass
class Model:
    network: Network  # the digit network
    features: str
    training: dict[str, Any] = field(default_factory=dict)  # notes for people, which change no answer
    classes: tuple[str, ...] = ()  # what each output stands for; by default, the first of CLASSES
    # Where a file lacks one of these, the shipped one stands in.
    line_network: LineNetwork | None = None
    page_network: ConvolutionalNetwork | None = None
    digit_say: float = 1  # the digit network's, in the vote with the file's own line network

    def __post_init__(self) -> None:
        self.classes = self.classes or CLASSES[: self.network.architecture.outputs]

    @property
    def weights(self) -> dict[str, Floats]:
        """Of each network, by their name in the file."""
        networks = {
            "weights": self.network,
            "line_weights": self.line_network and self.line_network.network,
            "page_weights": self.page_network,
        }
        return {name: network.weights for name, network in networks.items() if network}

    def identity(self) -> str:
        # Through JSON and back, so that a setting of 1 and one of 1.0 count as the same.
        shape = msgspec.json.decode(msgspec.json.encode(self.network.architecture), type=Architecture)
        digest = hashlib.sha256(msgspec.json.encode([shape, self.features, self.classes]))
        for weights in self.weights.values():
            digest.update(weights.data)
        return digest.hexdigest()[:6]


class LineHeader(msgspec.Struct):
    layers: tuple[Convolution, ...]
    alphabet: tuple[str, ...]
    digit_say: float


class PageHeader(msgspec.Struct):
    layers: tuple[Convolution, ...]


class Header(msgspec.Struct):
    architecture: dict[str, Any]
    features: str
    training: dict[str, Any]
    classes: tuple[str, ...] = ()
    line_network: LineHeader | None = None
    page_network: PageHeader | None = None


def path_of(name: str) -> Path:
    return SHIPPED if name == "shipped" else Path(name)


def save(model: Model, path: Path) -> None:
    write_atomically(path, encoded(model))


def encoded(model: Model) -> bytes:
    header = Header(
        msgspec.to_builtins(model.network.architecture), model.features, model.training, model.classes
    )
    if lines := model.line_network:
        header.line_network = LineHeader(lines.network.plan, lines.alphabet, model.digit_say)
    if model.page_network:
        header.page_network = PageHeader(model.page_network.plan)
    arrays: dict[str, Any] = model.weights
    content = io.BytesIO()
    np.savez(content, format=FORMAT, header=msgspec.json.encode(header).decode(), **arrays)
    return content.getvalue()


def load(path: Path = SHIPPED) -> Model:
    require(path.is_file(), f"There is no weights file at {path}.")
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                require(sum(member.file_size for member in archive.infolist()) < 5 * MAX_WEIGHTS, "too large")
                require(archive.testzip() is None, "bad checksum")
            file.seek(0)
            with np.load(file) as arrays:
                version = int(arrays["format"])
                model = model_in(arrays, version) if 1 <= version <= FORMAT else None
        except Exception:  # zip, NumPy and JSON each report damage in their own ways
            raise InputError(f"{path} is damaged, or is not an inkdigit weights file.") from None
    if model is None:
        raise InputError(f"{path} has weights format {version}, which needs a newer inkdigit.")
    return model


def model_in(arrays: Any, version: int) -> Model:
    stored = msgspec.json.decode(str(arrays["header"]))
    header = msgspec.convert(stored if version == FORMAT else header_of_format_3(stored), Header)
    shape = msgspec.convert(upgraded(header.architecture), Architecture)
    network = build(shape, checked(arrays["weights"], shape.weight_count))
    model = Model(network, header.features, header.training, header.classes)
    require(shape.inputs == FEATURES[model.features].shape[-1], "bad inputs")
    require(len(model.classes) == shape.outputs and set(DIGIT_CLASSES) <= set(model.classes), "bad classes")
    if lines := header.line_network:
        reader = ConvolutionalNetwork(CHANNELS, lines.layers, Softmax(), checked(arrays["line_weights"]))
        model.line_network, model.digit_say = LineNetwork(reader, lines.alphabet), lines.digit_say
        require(
            reader.shape_of(reader.last, np.empty((1, 8, ROWS))) == (1, 8, 1, len(lines.alphabet)),
            "bad lines",
        )
        require(lines.alphabet[0] == "" and set(lines.alphabet) <= set(ALPHABET), "bad alphabet")
    if pages := header.page_network:
        finder = model.page_network = ConvolutionalNetwork(
            1, pages.layers, Linear(), checked(arrays["page_weights"])
        )
        cells = COARSEST // CELL
        require(
            finder.shape_of(finder.last, np.empty((1, COARSEST, COARSEST))) == (1, cells, cells, OUTPUTS),
            "bad pages",
        )
    return model


def checked(weights: Floats, count: int | None = None) -> Floats:
    require(weights.shape == (count or weights.size,) and np.isfinite(weights).all(), "bad weights")
    return weights.astype(np.float32, copy=False)


@cache
def shipped_networks() -> tuple[LineNetwork, ConvolutionalNetwork]:
    shipped = load()
    assert shipped.line_network and shipped.page_network
    return shipped.line_network, shipped.page_network


def reading_networks(model: Model) -> tuple[LineNetwork, ConvolutionalNetwork]:
    """The line and page networks that read for this model."""
    return model.line_network or shipped_networks()[0], model.page_network or shipped_networks()[1]
