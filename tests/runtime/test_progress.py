from itertools import count

import pytest
import tqdm.std

from pokerlab.runtime.sampling import tracked


@pytest.mark.parametrize(("seconds_a_block", "reports"), [(0.01, 0), (1, 2)])
def test_only_long_work_reports_to_its_log(monkeypatch, capsys, seconds_a_block, reports):
    monkeypatch.setattr(tqdm.std, "time", count(step=seconds_a_block).__next__)
    assert list(tracked(range(25), 25, "blocks")) == list(range(25))
    assert capsys.readouterr().err.count("blocks: ") == reports
