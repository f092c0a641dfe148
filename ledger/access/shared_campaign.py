"""One campaign and its members. Whoever has this has the store, so nothing here asks who they are."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256

from pydantic import Field

from ledger.access.membership import MembershipRepository
from ledger.commands.fields import MAX_NAME
from ledger.domain import names
from ledger.domain.membership import Handed, Invited, Member, Membership, Revoked, Served
from ledger.errors import Conflict, Refusal, unknown
from ledger.hints import suggest
from ledger.service.author import GM
from ledger.service.ledger import Ledger
from ledger.text import slug
from ledger.views.entry import View

DEFAULT_PORT = 8420
PRINTED_LINK_LASTS = 24 * 60 * 60  # seconds: a server's output is often kept in a log


class Invitation(View):
    name: str
    gm: bool
    token: str = Field(description="Shown only now: the ledger keeps its hash.")
    link: str
    remarks: list[str] = Field(default_factory=list, description="What its sender should know.")


class MemberView(View):
    name: str
    gm: bool
    characters: list[str]
    since: str


class Handover(View):
    character: str
    to: str


def campaign_of(token: str) -> str:
    """A token begins with its campaign's id, so that no other campaign is ever searched for it."""
    return token.rpartition("_")[0]


def _hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()  # 192 random bits need no slower hash


def _member(membership: Membership, name: str) -> Member:
    if not (member := membership.members.get(slug(name))):
        raise unknown("member", name, membership.members, suggest("members", label="List the members"))
    return member


class SharedCampaign:
    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.id = ledger, ledger.repository.journal.id
        self.memberships = MembershipRepository(ledger.store, self.id)

    def is_called(self, wanted: str | None) -> bool:
        """By its id or its name. With none wanted, any campaign will do."""
        return wanted is None or wanted == self.id or slug(wanted) == slug(self.ledger.name)

    @contextmanager
    def writing(self) -> Iterator[Membership]:
        """One transaction for entries and membership alike."""
        with self.ledger.repository.writing():
            yield self.memberships.read()

    @property
    def warning(self) -> str | None:
        """What is amiss with the last write, which is stored nevertheless. Ask once its block has ended."""
        return self.ledger.store.recorder.warning

    def now(self) -> str:
        return self.ledger.clock().isoformat(timespec="seconds")

    def invitation_of(self, token: str, membership: Membership) -> Invited | None:
        found = membership.tokens.get(_hash(token))
        expired = found and found.expires and found.expires < self.ledger.clock().timestamp()
        return None if expired else found

    def invite(
        self,
        name: str,
        gm: bool = False,
        characters: Sequence[str] = (),
        url: str | None = None,
        brief: bool = False,
    ) -> Invitation:
        """For someone who is a member already, another link and more characters."""
        if len(name) > MAX_NAME:
            raise Refusal("too-large", f"A member's name has at most {MAX_NAME} characters.", "Shorten it.")
        name, repository = names.tidy_name(name), self.ledger.repository
        token = f"{self.id}_{secrets.token_hex(24)}"
        with self.writing() as membership:
            known = membership.members.get(slug(name))
            if slug(name) == slug(GM) and not gm:
                raise Refusal("bad-name", f"{GM} is the GM's name.", "Choose another for a player.")
            if known and known.gm != gm:
                message = f"{known.name} is a member already, as {'a GM' if known.gm else 'a player'}."
                hint = suggest("members", "--revoke", known.name, label="To change that, revoke them first")
                raise Conflict("other-role", message, hint)
            played = (names.several(who, repository.campaign, repository.character, 0) for who in characters)
            invited = Invited(
                name=known.name if known else name,
                gm=gm,
                characters=tuple(who for some in played for who in some),
                token_hash=_hash(token),
                when=self.now(),
                expires=self.ledger.clock().timestamp() + PRINTED_LINK_LASTS if brief else None,
            )
            remarks = [
                f"{other.name} plays {repository.campaign.roster[who]} too."
                for other in (membership.members.values() if invited.characters else ())
                if not other.gm and other.name != invited.name
                for who in sorted(self.played_by(other.name, membership) & {*invited.characters})
            ]
            self.memberships.write(invited)
        url = url or membership.url or f"http://127.0.0.1:{DEFAULT_PORT}"
        link = f"{url.rstrip('/')}/join/{token}"
        return Invitation(name=invited.name, gm=gm, token=token, link=link, remarks=remarks)

    def revoke(self, name: str) -> str:
        """Every token of theirs stops working at once, on every server."""
        with self.writing() as membership:
            member = _member(membership, name)
            self.memberships.write(Revoked(name=member.name))
        return member.name

    def hand(self, character: str, to: str) -> Handover:
        """Nobody else goes on playing them, their maker included. Every link still works."""
        repository = self.ledger.repository
        with self.writing() as membership:
            member, who = (
                _member(membership, to),
                names.one(character, repository.campaign, repository.character),
            )
            self.memberships.write(Handed(character=who, to=member.name))
            return Handover(character=repository.campaign.roster[who], to=member.name)

    def served_at(self, url: str) -> None:
        with self.writing() as membership:
            if membership.url != url:
                self.memberships.write(Served(url=url))

    def played_by(self, name: str, membership: Membership) -> frozenset[int]:
        if not (member := membership.members.get(slug(name))):
            return frozenset()  # revoked while their request waited for the lock
        with self.ledger.repository.reading():
            made = {
                who
                for who, own in self.ledger.repository.journal.roster.items()
                if own[0].author == member.name
            }
        return member.characters | (made - membership.handed)

    def view(self, member: Member, membership: Membership) -> MemberView:
        with self.ledger.repository.reading():
            played = member.characters if member.gm else self.played_by(member.name, membership)
            characters = [name for who, name in self.ledger.repository.campaign.roster.items() if who in played]
        return MemberView(name=member.name, gm=member.gm, characters=characters, since=member.since)

    def members(self, part: slice = slice(None)) -> list[MemberView]:
        membership = self.memberships.read()
        return [self.view(member, membership) for member in list(membership.members.values())[part]]

    def revision(self) -> str:
        """Changes whenever anything does, whichever process wrote it."""
        return f"{self.ledger.repository.journal.count()}.{self.memberships.read().version}"
