"""Training a model further on a user's samples: the digit network on digits, the line network on lines."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from inkdigit.common.errors import require
from inkdigit.common.progress import Progress, silent
from inkdigit.data.samples import LineSample
from inkdigit.reading.weights import Model
from inkdigit.training.held_out import scored
from inkdigit.training.held_out_lines import line_accuracy
from inkdigit.training.line_tuning import tuned_line_network
from inkdigit.training.own_lines import lines_in
from inkdigit.training.recipe import Recipe
from inkdigit.training.regression import check_digits_kept, check_lines_kept, check_texts_fit
from inkdigit.training.rehearsal import Tuning
from inkdigit.training.sources import real_samples, users_data

FEW_DIGITS = 2000  # up to here digits are corrections, which should count inside numbers too


def fine_tuned(
    old: Model,
    recipe: Recipe,
    seed: int,
    progress: Progress = silent,
    processes: int = 1,
    force: bool = False,
    passed_over: Callable[[str], None] = lambda where: None,
) -> Model:
    """Refuses a result that is much worse than `old`, unless `force` is given.

    `passed_over` hears of each sample with a text label in which no single line was found.
    """
    sets = users_data(recipe.data) if learns_lines(old) else []
    if not force:
        check_texts_fit(old, sets)
    model = with_tuned_digits(old, recipe, seed, progress, processes, force)
    if not (old.line_network and sum(model.training["samples"].values()) <= FEW_DIGITS):
        sets = [data for data in sets if data.has_texts]
    counts: Counter[str] = Counter()

    def lines() -> Iterator[LineSample]:
        for data in sets:
            for where, sample in lines_in(data, old, progress, processes):
                if sample:
                    counts[str(data.path)] += 1
                    yield sample
                elif data.has_texts:
                    passed_over(where)

    samples = lines()
    if first := next(samples, None):
        model = tuned_line_network(model, chain([first], samples), seed, progress)
        scores = model.training["held_out_accuracy"] | {"lines": line_accuracy(model)}
        model = replace(model, training=model.training | {"lines": dict(counts), "held_out_accuracy": scores})
        if not force:
            check_lines_kept(old, model, sets)
    require(model.identity() != old.identity(), "There are no samples to train on.")
    return model


def learns_lines(model: Model) -> bool:
    """A recurrent model takes only strokes, and lines are rehearsed and checked as pictures."""
    return model.features != "trajectory"


def with_tuned_digits(
    old: Model, recipe: Recipe, seed: int, progress: Progress, processes: int, force: bool
) -> Model:
    real, model = real_samples(recipe.data, progress, processes), old
    if real or "synthetic" in recipe.data:
        tuning = Tuning(old, seed, progress, processes)
        tuning.learn(recipe, list(real.values()), seed)
        model = tuning.model
    counts = {source: len(samples) for source, samples in real.items()}
    model = scored(model, recipe=recipe.settings(), seed=seed, started_from=old.identity(), samples=counts)
    if model.network is not old.network and not force:
        check_digits_kept(old, model, [sample for samples in real.values() for sample in samples])
    return model
