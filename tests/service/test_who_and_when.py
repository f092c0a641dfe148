"""Who a word means, and who was there on a day."""

import pytest

from ledger.errors import Refusal


def test_whoever_was_made_before_the_first_session_was_there_by_its_date(start):
    ledger = start("freeform", "new Ann\nnew Bo\naward Bo 2\nsession --date 2020-05-01\naward Ann 5\nnew Cy")
    then = {one.name: one.values["experience"] for one in ledger.party("2020-05-01").characters}
    assert then == {"Ann": 5, "Bo": 2, "Cy": 0}
    assert ledger.party("2020-04-30").characters == []


def test_all_says_so_when_those_at_the_session_have_left_the_party(start):
    ledger = start("freeform", "new Ann\nnew Bo\nsession --with Ann\nretire Ann")
    with pytest.raises(Refusal, match="those at session 1"):
        ledger.do("award all 1")
