"""`Classifier` beside `MLPClassifier`. `python -m bench.estimator` prints the manual's tables."""

import argparse
import time
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from inkdigit import Classifier
from inkdigit.network.methods import METHODS

SETS = ("iris", "wine", "breast_cancer", "digits")
FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
ROUNDS = 5


def bundled(name: str) -> Any:
    return getattr(datasets, f"load_{name}")(return_X_y=True)


def peer(**given: Any) -> Any:
    return make_pipeline(StandardScaler(), MLPClassifier(random_state=0, **given))


def quietly() -> Any:
    return warnings.catch_warnings(action="ignore", category=ConvergenceWarning)


def side_by_side(job: str, ours: Any, theirs: Any, table: Any, labels: Any, rounds: int) -> tuple[str, ...]:
    """The best of a few alternating rounds, with the accuracy on every fifth sample, which is held out."""
    held_out = np.arange(len(labels)) % 5 == 0
    seconds = {ours: np.inf, theirs: np.inf}
    for side in [ours, theirs] * rounds:
        with threadpool_limits(1), quietly():
            start = time.perf_counter()
            side.fit(table[~held_out], labels[~held_out])
            seconds[side] = min(seconds[side], time.perf_counter() - start)
    cells = (
        f"{seconds[side]:.3f} s, {side.score(table[held_out], labels[held_out]):.1%} right"
        for side in seconds
    )
    return (job, *cells, f"{seconds[theirs] / seconds[ours]:.1f}×")


def measure(scale: float = 1) -> Iterator[tuple[str, ...]]:
    """Rows of job, ours, peer and how many times faster ours is. All use Adam, on one thread."""
    rounds, epochs = max(1, round(ROUNDS * scale)), max(1, round(30 * scale))
    for name in SETS if scale >= 1 else SETS[:1]:
        yield side_by_side(
            f"fit {name}, each with its defaults", Classifier(random_state=0), peer(), *bundled(name), rounds
        )
    for batch in (32, 200):  # our default, and scikit-learn's
        ours = Classifier(
            rate=0.001, batch=batch, epochs=epochs, settings={"schedule": "constant"}, random_state=0
        )
        theirs = peer(alpha=0, batch_size=batch, max_iter=epochs, n_iter_no_change=epochs)
        job = f"fit digits, both 64-100-10, batch {batch}, {epochs} epochs"
        yield side_by_side(job, ours, theirs, *bundled("digits"), rounds)


def accuracies() -> Iterator[tuple[str, ...]]:
    """Rows of a classifier with its defaults, and its mean accuracy over five folds of each set."""
    classifiers = {
        "`MLPClassifier`": MLPClassifier(random_state=0),
        "`MLPClassifier` after `StandardScaler`": peer(),
    }
    classifiers |= {f"`{method}`": Classifier(method, random_state=0) for method in METHODS}
    for name, classifier in classifiers.items():
        with threadpool_limits(1), quietly():
            scores = [cross_validate(classifier, *bundled(each), cv=FOLDS)["test_score"] for each in SETS]
        yield (name, *(f"{100 * np.mean(score):.1f} %" for score in scores))


def print_table(heads: tuple[str, ...], rows: Iterator[tuple[str, ...]]) -> None:
    print("|", " | ".join(heads), "|\n|" + " --- |" * len(heads))
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=("time", "accuracy"), nargs="?", default="time")
    if parser.parse_args().table == "time":
        print_table(("job", "`Classifier`", "`MLPClassifier`", "lead"), measure())
    else:
        print_table(("classifier", *SETS), accuracies())
