"""Alike events are read once and shared, so nothing that a Python caller does to one may last."""

from copy import deepcopy

import pytest

from ledger.service import Ledger


def test_a_stored_event_cannot_be_changed_and_its_copy_can(played):
    with Ledger.open(played) as campaign, campaign.repository.reading():
        started, award, spend = (campaign.repository.journal.entry(n).event for n in (1, 5, 7))
    with pytest.raises(TypeError):
        award.amount = 1000
    with pytest.raises(TypeError):
        spend.amounts["experience"] = 0
    with pytest.raises(TypeError):
        started.pack.pools.clear()
    award.model_copy().amount = 1000
    deepcopy(spend).amounts.clear()
    with Ledger.open(played) as campaign:
        assert campaign.sheet("Ann").values["experience"] == 70
