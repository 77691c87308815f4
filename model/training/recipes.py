"""The recipes of the shipped digit network, and of the recurrent nets."""

from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.rules import Adam
from inkdigit.training.recipe import Recipe

SHIPPED_RECIPE = Recipe(
    # The input range centres the direction features on zero.
    Architecture(hidden=(512, 256), activation="relu", output="softmax", input_range=(-0.22, 1.78)),
    Hyperparameters(rate=0.15, momentum=0.9, decay=2e-5, batch=256, epochs=6, schedule="cosine"),
    data=("digits", "synthetic"),
    features="directions",
    synthetic=800_000,
    distorted=80_000,
    label_smoothing=0.005,
)
RECURRENT_RECIPE = Recipe(
    Architecture(network="elman", hidden=(256, 128), activation="tanh", output="softmax"),
    Hyperparameters(Adam(), rate=0.002, decay=1e-4, batch=64, epochs=6, schedule="cosine"),
    data=("synthetic",),
    features="trajectory",
    synthetic=60_000,
    distorted=60_000,
)
