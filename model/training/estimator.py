"""A scikit-learn classifier that learns any table of numbers, by any of the methods."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from inkdigit.common.arrays import Floats
from inkdigit.common.errors import InputError, require
from inkdigit.network.recurrent import build
from inkdigit.network.training import step_counts, train
from inkdigit.training.parsing import parsed_settings
from inkdigit.training.recipe import Recipe, method_recipe

OWN_PARAMETERS = ("hidden", "activation", "rate", "epochs", "batch", "momentum", "decay")
MIN_STEPS = 200  # an epoch of a small table has few steps, so it gets more epochs
MAX_VARIANCE = 16  # of all columns together: more would make the default rates too long a step
MAX_DEVIATIONS = 1e6  # a value further from its column's mean would overflow, and says no more than this

# The presets were made for pixels. On tables, most methods do better with this net.
RELU_NET = frozendict(hidden=(100,), activation="relu", output="softmax", loss="auto", rate=0.2)
# The methods that need something else.
FOR_TABLES: frozendict[str, Mapping[str, Any]] = frozendict(
    {
        "textbook": {"input_range": (0, 2)},
        "delta": {"output": "softmax", "rate": 0.3},
        "momentum": RELU_NET | {"rate": 0.06},
        "manhattan": {},
        "layer-rates": RELU_NET | {"rate": 0.1},
        "neuron-rates": RELU_NET | {"rate": 1.5},
        "quickprop": RELU_NET | {"max_growth": 1.2},  # with 1.75 it runs away where classes are far apart
        "levenberg-marquardt": {},
        "rprop": RELU_NET | {"rate": 0.003},
        "adam": RELU_NET | {"rate": 0.01, "epochs": 30, "schedule": "cosine"},
    }
)


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A multi-layer perceptron. A parameter that is None keeps the value that suits the method.

    `method` is one of the names in docs/methods.md, and `settings` takes any other setting of that page, as
    in `{"flat_spot": 0.1}`. Columns get mean 0 and equal variance, unless `standardise` is False.

    After `fit` it has `classes_`, `loss_curve_` (the mean loss of each epoch), `n_iter_` and `network_`.
    """

    def __init__(
        self,
        method: str = "adam",
        *,
        hidden: int | Sequence[int] | None = None,
        activation: str | None = None,
        rate: float | None = None,
        epochs: int | None = None,
        batch: int | None = None,
        momentum: float | None = None,
        decay: float | None = None,
        settings: Mapping[str, Any] | None = None,
        standardise: bool = True,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.method, self.hidden, self.activation = method, hidden, activation
        self.rate, self.epochs, self.batch, self.momentum, self.decay = rate, epochs, batch, momentum, decay
        self.settings, self.standardise, self.random_state = settings, standardise, random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:  # noqa: N803 (scikit-learn's name)
        """Learn from a table of (samples, columns) and a label for each sample.

        A fit that fails leaves the classifier as it was.
        """
        before = dict(vars(self))
        try:
            self._fit(X, y)
        except BaseException:
            self.__dict__ = before
            raise
        return self

    def _fit(self, X: ArrayLike, y: ArrayLike) -> None:  # noqa: N803
        try:
            table, labels = validate_data(self, X, y, dtype=np.float64)
            check_classification_targets(labels)
        except ValueError as error:
            raise InputError(str(error)) from None
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        self.scaling_ = means_and_scales(table) if self.standardise else None
        inputs = self._scaled(table).astype(np.float32)
        targets = (numbers[:, None] == np.arange(len(self.classes_))).astype(np.float32)

        recipe = self._recipe(*inputs.shape)
        rng = np.random.default_rng(check_random_state(self.random_state).randint(2**31 - 1))
        network = build(recipe.architecture)
        network.randomise(rng, recipe.hyperparameters.spread)
        self.loss_curve_ = list(train(network, recipe.hyperparameters, inputs, targets, rng))
        self.network_, self.n_iter_ = network, len(self.loss_curve_)

    def predict_proba(self, X: ArrayLike) -> Floats:  # noqa: N803
        """(samples, classes). Outputs other than softmax are scaled to sum to 1."""
        check_is_fitted(self, "network_")
        try:
            table = validate_data(self, X, dtype=np.float64, reset=False)
        except ValueError as error:
            raise InputError(str(error)) from None
        outputs = np.maximum(self.network_.predict(self._scaled(table)), 1e-12)
        chances: Floats = outputs / outputs.sum(axis=1, keepdims=True)
        return chances

    def predict(self, X: ArrayLike) -> NDArray[Any]:  # noqa: N803
        best = self.predict_proba(X).argmax(axis=1)
        labels: NDArray[Any] = self.classes_[best]
        return labels

    def _scaled(self, table: Floats) -> Floats:
        if self.scaling_ is None:
            return table
        means, scales = self.scaling_
        scaled: Floats = (table - means) / scales
        return scaled.clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)

    def _recipe(self, samples: int, columns: int) -> Recipe:
        own = {name: value for name in OWN_PARAMETERS if (value := getattr(self, name)) is not None}
        for name in self.settings or {}:
            require(name not in own, f"`{name}` is given twice: as a parameter, and in `settings`.")
        given = parsed_settings({**own, **(self.settings or {})})
        recipe = method_recipe(self.method).changed(**FOR_TABLES.get(self.method, RELU_NET))
        shape = replace(recipe.architecture, inputs=columns, outputs=len(self.classes_))
        recipe = replace(recipe, architecture=shape).changed(**given)

        learning = recipe.hyperparameters
        per_epoch, steps = step_counts(learning, samples)
        if learning.batch and steps < MIN_STEPS and not given.keys() & {"epochs", "steps"}:
            recipe = recipe.changed(epochs=math.ceil(MIN_STEPS / per_epoch))
        return recipe


def means_and_scales(table: Floats) -> tuple[Floats, Floats]:
    """What to take from each column, and divide it by. A constant one teaches nothing, so it becomes 0."""
    sizes = np.abs(table).max(axis=0) + np.finfo(float).tiny
    shrunk = table / sizes  # so that neither huge nor tiny numbers are lost when squared
    deviations = shrunk.std(axis=0)
    varies = deviations > 1e-14
    widening = math.sqrt(max(1, varies.sum() / MAX_VARIANCE))
    return shrunk.mean(axis=0) * sizes, np.where(varies, deviations * sizes * widening, np.inf)
