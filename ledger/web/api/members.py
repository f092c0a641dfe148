"""Members, their proposals, and the table's settings."""

from itertools import islice

from fastapi import Request
from pydantic import BaseModel, ConfigDict, Field

from ledger.access import Answer
from ledger.access.membership import Settings
from ledger.access.proposals import Proposal, Status
from ledger.access.shared_campaign import Handover, Invitation, MemberView
from ledger.commands.fields import MaybeWords, Name, Word
from ledger.web.api.routing import PAGE, Limit, Offset, Paged, Seen, next_offset, routes
from ledger.web.signin import AsGM, SignedIn, site_url

router = routes("Members and proposals")


class Invite(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    gm: bool = False
    characters: MaybeWords = Field(default_factory=list)


class Hand(BaseModel):
    model_config = ConfigDict(extra="forbid")

    character: Name
    to: Name


class Remark(BaseModel):
    remark: Word = ""


class Members(Paged):
    members: list[MemberView]


class Revocation(BaseModel):
    revoked: str


class Proposals(Paged):
    proposals: list[Proposal]


@router.get("/me")
def me(access: SignedIn) -> MemberView:
    """Whose token this is."""
    return access.shared.view(access.member, access.membership)


@router.get("/members")
def members(access: AsGM, offset: Offset = 0, limit: Limit = PAGE) -> Members:
    """The GM lists the members."""
    more = next_offset(offset, limit, len(access.membership.members))
    return Members(members=access.shared.members(slice(offset, offset + limit)), next=more)


@router.post("/members", status_code=201)
def invite(request: Request, access: AsGM, body: Invite) -> Invitation:
    """The GM makes a member's link and token."""
    return access.shared.invite(body.name, body.gm, body.characters, site_url(request))


@router.delete("/members/{member:path}")
def revoke(access: AsGM, member: str) -> Revocation:
    """The GM ends all of a member's links and tokens."""
    return Revocation(revoked=access.shared.revoke(member))


@router.post("/handovers")
def hand(access: AsGM, body: Hand) -> Handover:
    """The GM hands a character to a member. Whoever played them before no longer does."""
    return access.shared.hand(body.character, body.to)


@router.get("/settings")
def settings(access: SignedIn) -> Settings:
    """What this table allows its players."""
    return access.settings


@router.patch("/settings")
def configure(access: AsGM, body: Settings) -> Settings:
    """The GM changes the settings that are given."""
    return access.configure(body.model_dump(exclude_unset=True))


@router.get("/proposals")
def proposals(
    access: SignedIn, status: Status | None = None, offset: Offset = 0, limit: Limit = PAGE
) -> Proposals:
    """Everyone's for the GM; for a player, their own. Oldest first."""
    found = list(islice(access.proposals(status), offset, offset + limit + 1))
    return Proposals(proposals=found[:limit], next=next_offset(offset, limit, offset + len(found)))


@router.post("/proposals/{proposal}/approve")
def approve(
    access: AsGM, proposal: int, dry_run: bool = False, seen: Seen = None, anyway: bool = False
) -> Answer:
    """The GM approves. It is judged again, and if the rules now refuse it, it goes on waiting.

    One with `cautions`, such as that its player has been revoked, is refused without `anyway`.
    """
    return access.approve(proposal, dry_run, seen, anyway)


@router.post("/proposals/{proposal}/decline")
def decline(access: SignedIn, proposal: int, body: Remark | None = None) -> Proposal:
    """The GM declines, or its own player withdraws it."""
    return access.decline(proposal, body.remark if body else "")
