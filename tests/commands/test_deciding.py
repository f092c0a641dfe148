"""Given earlier commands, when one more is decided, then these events: with no store, clock or handler."""

import json
from copy import deepcopy
from pathlib import Path

import pytest

from ledger.commands import grammar
from ledger.commands.command import Resolved
from ledger.commands.decide import decide
from ledger.commands.decision import HasDependents
from ledger.commands.resolve import as_json, from_json, resolve
from ledger.commands.state import State
from ledger.errors import Refusal
from ledger.history.replay import campaign_from, replay, standing
from ledger.service.start import init

LANTERNS = str(Path(__file__).parents[2] / "docs/examples/lanterns.toml")


class Given:
    """A history in a list."""

    def __init__(self, pack, *lines):
        self.entries = []
        self.entries += decide(Resolved(init("Test", pack, "seed")), self.state()).entries
        for line in lines:
            self.entries += self.when(line)

    head = property(lambda self: len(self.entries))
    own = property(lambda self: [entry for entry in self.entries if entry.is_campaigns])

    def entry(self, number):
        return self.entries[number - 1]

    def entries_of(self, who):
        return [entry for entry in self.entries if entry.character == who]

    def scan(self, first=1, last=None, backwards=False):
        return iter(self.entries[first - 1 : last][:: -1 if backwards else 1])

    def state(self):
        campaign = campaign_from(self.own)
        return State(
            campaign=campaign,
            archive=self,
            character=lambda who: replay(who, standing(self.entries_of(who)), campaign),
            preload=lambda party: None,
            rerolls=lambda who, purpose: 0,
            session=len(campaign.sessions),
            day="2026-01-10",
            author="GM",
            command_id=f"command-{self.head}",
            recorded="2026-01-10T12:00:00Z",
            today="2026-01-10",
        )

    def resolved(self, line):
        return resolve(grammar.parse(grammar.split(line)), self.state())

    def when(self, line):
        return decide(self.resolved(line), self.state()).entries


def told(entries, *fields):
    return [(x.character, x.event.kind, *(getattr(x.event, field, None) for field in fields)) for x in entries]


def test_each_rank_is_an_event_with_its_price():
    given = Given(LANTERNS, "new Ash", "raise Ash body=12")
    assert told(given.when("raise Ash body=14"), "rank", "amounts") == [
        (2, "trait-raised", 13, {"build-points": -2}),
        (2, "trait-raised", 14, {"build-points": -3}),
    ]


def test_a_command_that_cannot_all_be_paid_for_is_refused():
    with pytest.raises(Refusal) as refused:
        Given(LANTERNS, "new Ash").when("raise Ash body=14 wits=12")
    assert refused.value.rule == "cannot-afford"


def test_all_means_those_at_the_session_that_it_is_booked_for():
    given = Given("freeform", "new Ann", "new Bo", "new Cy", "session --with Ann,Cy", "session")
    entries = given.when("award all 10 --split --for s1")
    assert [(x.character, x.session, x.event.amounts) for x in entries] == [
        (2, 1, {"experience": 5}),
        (4, 1, {"experience": 5}),
    ]


def test_a_transfer_is_two_entries_that_name_each_other():
    sent, received = Given("freeform", "new Ann", "new Bo", "award Ann 9 money").when("transfer Ann Bo 4 money")
    assert (sent.event.amounts, received.event.amounts) == ({"money": -4}, {"money": 4})
    assert (sent.partner, received.partner) == (received.number, sent.number)


def test_an_undo_names_what_rests_on_it_and_a_cascade_takes_that_too():
    given = Given("freeform", "new Ann", "award Ann 9", "spend Ann 4")
    with pytest.raises(HasDependents) as refused:
        given.when("undo 3")
    assert [dependent.entry.number for dependent in refused.value.dependents] == [4]
    assert told(given.when("undo 3 --cascade"), "removes") == [(2, "entries-corrected", (3, 4))]


def test_an_amend_means_by_all_those_who_were_in_play_at_its_place():
    given = Given("freeform", "new Ann", "award Ann 9", "new Bo")
    correction, replacement = given.when("amend 3 award all 7")
    assert correction.event.replaces == (3,)
    assert (replacement.character, replacement.place, replacement.event.amount) == (2, (3,), 7)


@pytest.mark.parametrize(
    "line", ["award all 3", "new Bo", "session", "set Ann name=Bea", "amend 3 award Ann 1"]
)
def test_deciding_changes_nothing_and_gives_the_same_again(line):
    given = Given("freeform", "new Ann", "award Ann 9")
    state, resolved = given.state(), given.resolved(line)
    before = deepcopy((given.entries[1:], state.campaign.roster, state.campaign.sessions))
    assert decide(resolved, state).entries == decide(resolved, state).entries != []
    assert (given.entries[1:], state.campaign.roster, state.campaign.sessions) == before


@pytest.mark.parametrize("line", ["award Ann 3 --for s0", "amend 3 award Ann 1", "rewind Ann 2", "undo 3"])
def test_a_resolved_command_can_be_kept_and_means_the_same_after_a_rename(line):
    given = Given("freeform", "new Ann", "award Ann 9")
    kept = json.dumps(as_json(resolved := given.resolved(line)))
    given.entries += given.when("set Ann name=Bea")
    assert from_json(json.loads(kept)) == resolved
    assert {entry.character for entry in decide(from_json(json.loads(kept)), given.state()).entries} == {2}
