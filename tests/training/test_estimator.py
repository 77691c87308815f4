import re
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_wine, make_blobs, make_circles, make_classification
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.utils.estimator_checks import check_estimator

from inkdigit import Classifier, InputError
from inkdigit.network.methods import METHODS

every_method = pytest.mark.parametrize("method", METHODS)
WINE, WINE_TEST, GRAPES, GRAPES_TEST = train_test_split(*load_wine(return_X_y=True), random_state=0)


def quick(method, **given):
    """Lang's net takes 50,000 steps, which is long for a test."""
    return Classifier(method, **{"epochs": 20 if method == "textbook" else None, "random_state": 0} | given)


@every_method
def test_passes_scikit_learns_checks(method):
    check_estimator(quick(method), on_skip=None)


@every_method
def test_learns_an_unscaled_table_with_text_labels(method):
    names = np.array(["barolo", "grignolino", "barbera"])
    classifier = quick(method).fit(WINE, names[GRAPES])
    assert classifier.score(WINE_TEST, names[GRAPES_TEST]) > 0.9
    assert classifier.predict_proba(WINE_TEST).sum(axis=1) == pytest.approx(1)
    assert classifier.loss_curve_[-1] < classifier.loss_curve_[0]


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"textbook", "delta", "manhattan"}))
def test_the_defaults_learn_a_curved_boundary(method):
    points, rings = make_circles(300, noise=0.05, factor=0.5, random_state=0)
    assert quick(method).fit(points[:200], rings[:200]).score(points[200:], rings[200:]) > 0.95


# A single layer cannot draw this boundary, and levenberg-marquardt refuses so many weights.
@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"delta", "levenberg-marquardt"}))
def test_the_defaults_learn_a_wide_table_whose_columns_move_together(method):
    table, labels = make_classification(
        150, 600, n_informative=4, n_redundant=590, class_sep=2, random_state=0
    )
    assert quick(method).fit(table[:100], labels[:100]).score(table[100:], labels[100:]) > 0.8


@every_method
def test_the_defaults_do_not_run_away_on_classes_that_are_far_apart(method):
    for seed in range(12):
        points, blobs = make_blobs(20 + 5 * seed, 1 + seed % 4, centers=2, random_state=seed)
        curve = quick(method).fit(points, blobs).loss_curve_
        assert curve[-1] < curve[0]


@pytest.mark.parametrize(("factor", "offset"), [(1e200, 0), (1e-200, 0), (1, 1e9)])
def test_units_and_constant_columns_make_no_difference(factor, offset):
    def chances(factor, offset, constant):
        training = np.c_[WINE, np.full(len(WINE), 0.1)] * factor + offset
        test = np.c_[WINE_TEST, np.full(len(WINE_TEST), constant)] * factor + offset
        return quick("adam").fit(training, GRAPES).predict_proba(test)

    np.testing.assert_allclose(chances(factor, offset, constant=5000), chances(1, 0, constant=0.1), atol=0.01)


def test_works_in_a_pipeline_and_a_grid_search_with_numpys_numbers():
    grid = {"classifier__hidden": [np.int64(3), [4, 4]], "classifier__rate": np.array([1e-9, 0.02])}
    search = GridSearchCV(make_pipeline(PolynomialFeatures(), quick("adam")), grid, cv=2).fit(WINE, GRAPES)
    assert search.best_params_["classifier__rate"] == 0.02


def test_epochs_and_settings_are_followed():
    classifier = quick("backprop", epochs=3, settings={"rule": "rprop", "thresholds": False}).fit(
        WINE, GRAPES
    )
    assert (classifier.n_iter_, classifier.network_.weights.size) == (3, (13 + 3) * 100)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"method": "guess"}, "must be one of textbook"),
        ({"epochs": 2.5}, "`epochs` must be a whole number"),
        ({"hidden": (5, 0)}, "`hidden` must be at least 1"),
        ({"rate": "fast"}, "`rate` must be a number"),
        ({"method": "quickprop", "batch": 8}, "needs the full batch"),
        ({"settings": {"colour": 1}}, "no setting called colour"),
        ({"rate": 1, "settings": {"rate": 2}}, "given twice"),
        ({"method": "backprop", "rate": 1e9}, "lower `rate`"),
    ],
)
def test_bad_settings_are_refused_by_name(given, cause):
    with pytest.raises(InputError, match=cause):
        Classifier(**given).fit(WINE, GRAPES)


def test_a_missing_value_is_an_input_error():
    with pytest.raises(InputError, match="NaN"):
        Classifier().fit([[1], [np.nan]], [0, 1])


def test_the_manuals_examples_run():
    page = (Path(__file__).parents[2] / "docs" / "classifier.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["classifier"].score(names["X_test"], names["y_test"]) > 0.9
    assert names["search"].best_score_ > 0.9


def test_a_fit_that_diverges_leaves_the_classifier_as_it_was():
    runaway = {"rate": 1e6, "activation": "linear"}
    fitted = Classifier("momentum", random_state=0).fit(WINE, GRAPES)
    before, fresh = fitted.predict(WINE_TEST), Classifier("momentum", **runaway)
    for classifier in fitted.set_params(**runaway), fresh:
        with pytest.raises(InputError, match="diverged"):
            classifier.fit(WINE[:, :5], np.array(["a", "b", "c"])[GRAPES])
    assert np.array_equal(fitted.predict(WINE_TEST), before)
    assert not [name for name in vars(fresh) if name.endswith("_")]
