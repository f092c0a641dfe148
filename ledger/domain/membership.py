"""Members, proposals and settings: an aggregate of its own, outside the hash chain."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter

from ledger.domain.events import Record
from ledger.text import slug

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


class Meant(Record):
    """What a proposal's words meant when it was made."""

    resolved: dict[str, Any]
    head: int  # the newest entry then
    session: int  # the entry that began the session; 0 before the first
    characters: tuple[int, ...]  # the player's own, on whose sheets it is shown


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
    meant: Meant | None = None  # release 0.1.0 kept only the words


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


class ChannelTied(Record):
    """Commands given in this Discord channel are for this campaign; or no longer, where `tied` is false."""

    kind: Literal["channel-tied"] = "channel-tied"
    channel: str
    tied: bool = True


class UserLinked(Record):
    """This Discord user is that member, until the member is revoked. With no name, they are nobody."""

    kind: Literal["user-linked"] = "user-linked"
    user: str
    name: str | None


class FeedMoved(Record):
    """A follower has told of every entry up to `entry`, and of every proposal up to `proposal`."""

    kind: Literal["feed-moved"] = "feed-moved"
    feed: str
    entry: int
    proposal: int = 0


MembershipEvent = (
    Invited | Revoked | Handed | Proposed | Settled | Configured | Served | ChannelTied | UserLinked | FeedMoved
)
_EVENT: TypeAdapter[MembershipEvent] = TypeAdapter(Annotated[MembershipEvent, Field(discriminator="kind")])
read_event = lru_cache(maxsize=1 << 14)(_EVENT.validate_json)


class Member(NamedTuple):
    name: str
    gm: bool
    characters: frozenset[int]  # those given to them; those that they made are theirs too, until handed on
    since: str


@dataclass
class Membership:
    """One that has been read from the store is never changed."""

    id: str = ""
    version: int = 0
    members: dict[str, Member] = field(default_factory=dict)  # by slug
    tokens: dict[str, Invited] = field(default_factory=dict)  # by hash
    handed: frozenset[int] = frozenset()  # characters that are no longer their makers' by right
    proposed: dict[int, Proposed] = field(default_factory=dict)
    waiting: dict[int, Proposed] = field(default_factory=dict)
    settled: dict[int, Settled] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    url: str | None = None
    orphaned: frozenset[int] = frozenset()  # proposals that were waiting when their member was revoked
    channels: frozenset[str] = frozenset()
    users: dict[str, str] = field(default_factory=dict)  # members' names, by Discord user id
    feeds: dict[str, FeedMoved] = field(default_factory=dict)

    def evolve(self, event: MembershipEvent) -> None:
        match event:
            case Invited():
                known = self.members.get(
                    slug(event.name), Member(event.name, event.gm, frozenset(), event.when)
                )
                self.members[slug(event.name)] = known._replace(
                    characters=known.characters | {*event.characters}
                )
                if event.token_hash:  # a backup's invitations have none
                    self.tokens[event.token_hash] = event
            case Revoked():
                del self.members[slug(event.name)]
                self.tokens = {key: one for key, one in self.tokens.items() if one.name != event.name}
                self.users = {user: name for user, name in self.users.items() if name != event.name}
                self.orphaned |= {one.id for one in self.waiting.values() if one.by == event.name}
            case Handed():
                one = {event.character}
                self.handed |= one
                for key, member in self.members.items():
                    played = member.characters | one if key == slug(event.to) else member.characters - one
                    self.members[key] = member._replace(characters=played)
            case Proposed():
                self.proposed[event.id] = self.waiting[event.id] = event
            case Settled():
                del self.waiting[event.id]
                self.settled[event.id] = event
            case Configured():
                self.settings = event.settings
            case Served():
                self.url = event.url
            case ChannelTied():
                self.channels = (
                    self.channels | {event.channel} if event.tied else self.channels - {event.channel}
                )
            case UserLinked(name=None):
                self.users.pop(event.user, None)
            case UserLinked(name=str(name)):
                self.users[event.user] = name
            case FeedMoved():
                self.feeds[event.feed] = event


def project(membership: Membership | None, events: Iterable[Any]) -> Membership:
    """A campaign has a membership, with nobody in it, before anything has happened to that.
    The one that is given stays as it is."""
    tables = {name: copy(value) for name, value in vars(membership or Membership()).items()}
    membership = Membership(**tables)
    for membership.id, membership.version, event in events:
        membership.evolve(event)
    return membership
