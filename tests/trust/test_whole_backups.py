"""A backup is the whole table, less its tokens, and with `--scrub` less its redacted text."""

import json

import pytest

from ledger.access import MemberAccess, SharedCampaign
from ledger.errors import Refusal, StoreError
from ledger.exchange.backup.format import backup_lines, restore
from ledger.service import Ledger
from tests.stores import BOTH_STORES
from tests.trust.tampering import rewrite


def signed_in(shared, name, gm=False):
    token = shared.invite(name, gm).token
    return MemberAccess.taken(shared, shared.memberships.read(), token)


def do(access, line):
    return access.do(access.ledger.parse(line))


@pytest.fixture
def table(played):
    """Pat made Cy, who was then handed to Sam. Sheets are private, and Sam has a proposal waiting."""
    with Ledger.open(played) as campaign:
        shared = SharedCampaign(campaign)
        shared.served_at("https://old.example.org")
        shared.invite("Sam", characters=["Ann"])
        do(signed_in(shared, "Pat"), "new Cy")
        shared.hand("Cy", "Sam")
        signed_in(shared, "GM", gm=True).configure({"private_sheets": True, "table_dice": False})
        do(signed_in(shared, "Sam"), "award Ann 7 --note 'For the marmalade'")
        yield shared


def backup(shared):
    return b"".join(backup_lines(shared.ledger))


@BOTH_STORES
def test_settings_members_and_proposals_come_back_and_tokens_do_not(table, address):
    token, saved = table.invite("Pat").token, backup(table)
    assert not any(digest.encode() in saved for digest in table.memberships.read().tokens)
    [remark] = restore(address, saved, "backup.jsonl").remarks
    assert "private sheets on" in remark.message and "invite each member again" in remark.message
    with Ledger.open(address) as campaign:
        restored = SharedCampaign(campaign)
        membership = restored.memberships.read()
        assert restored.members() == table.members()
        assert (membership.settings, membership.url) == (table.memberships.read().settings, None)
        assert (membership.tokens, restored.invitation_of(token, membership)) == ({}, None)
        assert [len(signed_in(restored, name).own) for name in ("Pat", "Sam")] == [0, 2]
        signed_in(restored, "GM", gm=True).approve(1)
        assert campaign.sheet("Ann").values["experience"] == 77


def test_a_campaign_that_is_there_keeps_its_own_members_and_the_restore_says_so(table, played):
    saved = backup(table)
    table.revoke("Sam")
    assert [remark.rule for remark in restore(played, saved, "backup.jsonl").remarks] == ["table-kept"]
    assert [member.name for member in table.members()] == ["Pat", "GM"]


@pytest.mark.parametrize(
    "harm",
    [
        lambda saved: saved.replace(b'"private_sheets":true', b'"private_sheets":false'),
        lambda saved: b"".join(line for line in saved.splitlines(True) if b'"handed"' not in line),
    ],
)
def test_a_backup_whose_table_has_been_changed_is_refused(table, tmp_path, harm):
    with pytest.raises(Refusal, match="members, settings or proposals have been changed"):
        restore(tmp_path / "new.ledger", harm(backup(table)), "backup.jsonl")
    assert not list(tmp_path.glob("new.ledger*"))


def test_a_salvage_keeps_the_settings_and_gives_nobody_a_character_that_was_lost(table, played, cli):
    rewrite(played, 11, b"{}")
    with pytest.raises(StoreError, match="entry 11"):
        backup_lines(table.ledger)  # before a download has begun
    cli(f"--store {played} export --salvage saved.jsonl")
    cli("import saved.jsonl")
    cli("new Di")  # who gets Cy's number
    with Ledger.open("campaign.ledger") as campaign:
        restored = SharedCampaign(campaign)
        assert restored.memberships.read().settings.private_sheets
        assert [member.characters for member in restored.members()] == [["Ann"], [], []]


def test_a_scrubbed_backup_has_the_same_numbers_and_no_redacted_text(table, played, cli, tmp_path):
    campaign = table.ledger
    [approved] = signed_in(table, "GM", gm=True).approve(1).entries
    [note] = campaign.do("note Ann 'The butler has the marmalade' --key once").entries
    campaign.do(f"amend {note.number} note Ann 'The cook has the marmalade'")
    do(signed_in(table, "Sam"), f"undo {campaign.about().entries}")
    campaign.do("award everyone 1 --note Kept")
    cli(f"--store {played} export saved.jsonl")
    whole = (tmp_path / "saved.jsonl").read_bytes().splitlines()
    campaign.do(f"redact {approved.number} {note.number}")

    said = cli(f"--store {played} export saved.jsonl --scrub").out
    scrubbed = (tmp_path / "saved.jsonl").read_bytes()
    assert "the head has changed" in said and campaign.verify().head in said
    assert b"marmalade" not in scrubbed and b"Kept" in scrubbed
    assert scrubbed.splitlines()[: approved.number - 1] == whole[: approved.number - 1]
    assert "scrubbed" in cli("import saved.jsonl").out
    with Ledger.open("campaign.ledger") as clean:
        assert clean.verify().head == json.loads(scrubbed.splitlines()[-1])["head"] != campaign.verify().head
        assert clean.sheet("Ann").values == campaign.sheet("Ann").values
        assert clean.audit().problems == []
        gm = signed_in(SharedCampaign(clean), "GM", gm=True)
        assert [proposal.status for proposal in gm.proposals()] == ["approved", "waiting"]
        gm.approve(2)


def test_with_nothing_redacted_a_scrubbed_backup_is_an_ordinary_one(table, played, cli):
    answer = cli(f"--store {played} export - --scrub")
    assert answer.out.encode() == backup(table)
    assert "nothing to scrub" in answer.err
