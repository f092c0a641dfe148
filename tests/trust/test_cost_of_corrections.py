"""A correction's cost is linear in what it touches. Calls are counted, since time is too noisy to test."""

import cProfile
import pstats

import pytest

from ledger.access import MemberAccess, SharedCampaign


def calls(access, line):
    command = access.ledger.parse(line)
    with cProfile.Profile() as profile:
        access.do(command)
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("asker", ["GM", "Sam"])
def test_four_times_the_entries_cost_no_more_than_five_times_as_much(start, tmp_path, asker):
    costs = []
    for size in (100, 400):
        script = "new Ann\naward Ann 1000\n" + "spend Ann 1\n" * size
        shared = SharedCampaign(start("freeform", script, at=tmp_path / f"{size}.ledger"))
        token = shared.invite(asker, gm=asker == "GM", characters=["Ann"]).token
        access, spends = MemberAccess.taken(shared, shared.memberships.read(), token), f"4-{size + 3}"
        undo = [calls(access, f"undo {what} --dry-run") for what in (spends, "3 --cascade")]
        shared.ledger.do(f"undo {spends}")
        costs.append([*undo, calls(access, f"redo {spends} --dry-run")])
    assert all(large < 5 * small for small, large in zip(*costs, strict=True)), costs
