import numpy as np
import pytest

from spipollnet.fits.vectors.rows import _add_rows, add_rows


def test_rows_of_any_layout_are_added_by_one_compiled_form_and_the_padding_stays():
    random = np.random.default_rng(0)
    table, chosen = random.normal(size=(4, 5)), random.integers(4, size=7)
    for form in (table, np.asfortranarray(table, np.float32)):
        for numbers in (chosen, chosen.astype(np.int16), np.broadcast_to(2, 7)):
            totals = np.ones((7, 8), np.float32)
            add_rows(totals, form, numbers)
            assert totals == pytest.approx(1 + np.pad(table[numbers], ((0, 0), (0, 3))), abs=1e-6)
    assert len(_add_rows.signatures) == 1


@pytest.mark.parametrize(
    ("chosen", "width", "error"),
    [
        ([0, 4], 5, IndexError),
        ([-1, 0], 5, IndexError),
        ([0], 5, ValueError),
        ([0, 1], 4, ValueError),
    ],
)
def test_nothing_outside_the_arrays_is_touched(chosen, width, error):
    with pytest.raises(error):
        add_rows(np.zeros((2, width), np.float32), np.ones((4, 5)), np.array(chosen))
