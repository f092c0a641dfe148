"""Members, proposals and settings: a stream of their own, outside the chain and so outside exports."""

import threading
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from ledger.domain.events import Record
from ledger.errors import StoreError
from ledger.store.journal import Journal
from ledger.text import slug

STREAM = "access"
Verdict = Literal["approved", "declined", "withdrawn"]


class Settings(Record):
    model_config = ConfigDict(defer_build=False)  # it is a request's body too

    approve_spends: bool = Field(False, description="Players' spends, and new characters, wait for the GM.")
    table_dice: bool = Field(True, description="Players may state the faces of dice rolled at the table.")
    private_sheets: bool = Field(False, description="Players see only their own characters.")


class Invited(Record):
    kind: Literal["invited"] = "invited"
    name: str
    gm: bool
    characters: tuple[int, ...]
    token_hash: str
    when: str
    expires: float | None = None


class Revoked(Record):
    kind: Literal["revoked"] = "revoked"
    name: str


class Handed(Record):
    """From now on this member plays the character, and whoever did before does not."""

    kind: Literal["handed"] = "handed"
    character: int
    to: str


class Proposed(Record):
    kind: Literal["proposed"] = "proposed"
    id: int
    by: str
    verb: str
    command: dict[str, Any]
    session: int
    reasons: list[str]
    summary: list[str]  # as the player saw it, so with no secret in it
    when: str
    key: str | None = None
    digest: str


class Settled(Record):
    kind: Literal["settled"] = "settled"
    id: int
    verdict: Verdict
    by: str
    remark: str = ""
    entries: list[int] = Field(default_factory=list)


class Configured(Record):
    kind: Literal["configured"] = "configured"
    settings: Settings


class Served(Record):
    """Where the campaign was last served, so that `invite` can print a link that works."""

    kind: Literal["served"] = "served"
    url: str


Line = Invited | Revoked | Handed | Proposed | Settled | Configured | Served
_LINE: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="kind")])


class Member(NamedTuple):
    name: str
    gm: bool
    characters: frozenset[int]  # those given to them; those that they made are theirs too, until handed on
    since: str


@dataclass
class Membership:
    """The stream, folded. One that has been handed out is never changed."""

    version: int = 0
    members: dict[str, Member] = field(default_factory=dict)  # by slug
    tokens: dict[str, Invited] = field(default_factory=dict)  # by hash
    handed: frozenset[int] = frozenset()  # characters that are no longer their makers' by right
    proposed: dict[int, Proposed] = field(default_factory=dict)
    waiting: dict[int, Proposed] = field(default_factory=dict)
    settled: dict[int, Settled] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    url: str | None = None

    def after(self, rows: list[tuple[int, bytes]]) -> "Membership":
        tables = ("members", "tokens", "proposed", "waiting", "settled")
        membership = replace(self, **{name: getattr(self, name).copy() for name in tables})
        for version, state in rows:
            if version > membership.version:
                membership.version = version
                membership._evolve(_LINE.validate_json(state))
        return membership

    def _evolve(self, line: Line) -> None:
        match line:
            case Invited():
                known = self.members.get(slug(line.name), Member(line.name, line.gm, frozenset(), line.when))
                self.members[slug(line.name)] = known._replace(characters=known.characters | {*line.characters})
                self.tokens[line.token_hash] = line
            case Revoked():
                del self.members[slug(line.name)]
                self.tokens = {key: one for key, one in self.tokens.items() if one.name != line.name}
            case Handed():
                one = {line.character}
                self.handed |= one
                for key, member in self.members.items():
                    played = member.characters | one if key == slug(line.to) else member.characters - one
                    self.members[key] = member._replace(characters=played)
            case Proposed():
                self.proposed[line.id] = self.waiting[line.id] = line
            case Settled():
                del self.waiting[line.id]
                self.settled[line.id] = line
            case Configured():
                self.settings = line.settings
            case Served():
                self.url = line.url


class MembershipRepository:
    """Reads only what is new, and never waits for the campaign's lock."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._lock = journal, threading.Lock()
        self.last_read = Membership()

    def read(self) -> Membership:
        if rows := self._journal.aside(STREAM, self.last_read.version):
            with self._lock:
                try:
                    self.last_read = self.last_read.after(rows)
                except (ValidationError, KeyError):
                    message = "The list of members is damaged, or was written by a newer release."
                    raise StoreError(
                        "damaged", message, "Upgrade, or restore a backup and invite again."
                    ) from None
        return self.last_read

    def write(self, line: Line) -> None:
        """A transaction's last step: read before the commit, the line would outlive a rollback."""
        self._journal.put_aside(STREAM, line.model_dump_json().encode())
