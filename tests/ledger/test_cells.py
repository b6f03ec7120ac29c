import pytest

from pokerlab.ledger.cells import beside


@pytest.mark.parametrize(("borderline", "mark"), [(True, "close"), (False, "miss")])
def test_a_value_too_close_to_call_is_not_marked_as_a_miss(borderline, mark):
    row = {"verdict": "unexplained", "as_printed": "0.5", "borderline": borderline}
    assert beside(row, "0.52").mark == mark
