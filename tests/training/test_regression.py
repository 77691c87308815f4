import pytest

from inkdigit.common.errors import InputError
from inkdigit.data.samples import Sample
from inkdigit.reading import weights
from inkdigit.training.held_out import scored
from inkdigit.training.regression import check_digits_kept, is_much_worse
from tests.photos import neat


@pytest.mark.parametrize(
    "before, after, worse",
    [(0.98, 0.27, True), (0.96, 0.92, True), (0.997, 0.99, False), (0.43, 0.39, False)],
)
def test_what_counts_as_much_worse(before, after, worse):
    assert is_much_worse(before, after) == worse


def test_wrong_labels_are_refused_even_where_the_held_out_samples_show_nothing():
    model = weights.load()
    samples = [Sample(neat(str(digit)), 9 - digit, f"row {digit}") for digit in range(10)]
    with pytest.raises(InputError, match="labels may belong to other samples") as refused:
        check_digits_kept(model, scored(model), samples)
    assert "  row 2: labelled 7, read as 2" in refused.value.__notes__
