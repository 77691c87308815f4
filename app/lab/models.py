"""A finished run on digits as a model. The visitor's browser keeps the weights, and the server nothing."""

from functools import cache

import numpy as np

from inkdigit.app.lab.plan import Plan
from inkdigit.common.errors import require
from inkdigit.data.samples import Sample
from inkdigit.network.divergence import MAX_WEIGHT
from inkdigit.network.recurrent import build
from inkdigit.reading.digits import DigitReader
from inkdigit.reading.weights import Model
from inkdigit.training.evaluation import evaluate
lazy from inkdigit.data.synthetic.digits import drawn  # only a run's process needs the synthesiser

DRAWINGS = 500


def model_of(plan: Plan, method: str, weights: bytes) -> Model:
    require(plan.task == "digits" and method in plan.entries, "Only a run on digits makes a model.")
    recipe = plan.entries[method].recipe
    require(len(weights) == 4 * recipe.architecture.weight_count, "The weights do not fit the settings.")
    values = np.frombuffer(weights, np.float32)
    require((np.abs(values) < MAX_WEIGHT).all(), "The weights are not those of a finished run.")
    origin = {"recipe": recipe.settings(), "seed": plan.seed, "task": plan.task}
    return Model(build(recipe.architecture, values), recipe.features, origin)


def accuracy_on_drawings(model: Model) -> float:
    return evaluate(DigitReader(model), drawings()).accuracy


@cache
def drawings() -> list[Sample]:
    rng = np.random.default_rng(0)
    return [drawn(rng, with_non_digits=False) for _ in range(DRAWINGS)]
