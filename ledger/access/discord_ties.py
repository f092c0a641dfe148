"""What a Discord bot keeps with a campaign: its channels, who each user is, and how far its feeds have got."""

from collections.abc import Sequence

from ledger.access.player import common_sheets
from ledger.access.proposals import Proposal, quoted_by
from ledger.access.queue import ProposalQueue
from ledger.access.shared_campaign import SharedCampaign
from ledger.domain.membership import ChannelTied, FeedMoved, UserLinked
from ledger.errors import unknown
from ledger.service.author import Author
from ledger.service.ledger import Ledger
from ledger.text import slug


class DiscordTies:
    """It asks nobody's role, so a GM's command should reach it through `access.as_gm()`."""

    def __init__(self, shared: SharedCampaign) -> None:
        self.shared = shared

    @property
    def channels(self) -> frozenset[str]:
        return self.shared.memberships.read().channels

    @property
    def users(self) -> dict[str, str]:
        """Members' names, by Discord user."""
        return self.shared.memberships.read().users

    @property
    def has_gm(self) -> bool:
        membership = self.shared.memberships.read()
        return any(membership.members[slug(name)].gm for name in membership.users.values())

    def tie(self, channel: str, tied: bool = True) -> None:
        with self.shared.writing() as membership:
            if (channel in membership.channels) != tied:
                self.shared.memberships.write(ChannelTied(channel=channel, tied=tied))

    def link(self, user: str, name: str | None) -> None:
        """`MemberAccess.linked` then acts as that member, until they are revoked. With no name, it unlinks."""
        with self.shared.writing() as membership:
            member = membership.members.get(slug(name or ""))
            if name is not None and member is None:
                raise unknown("member", name, membership.members, "Invite them first.")
            self.shared.memberships.write(UserLinked(user=user, name=member.name if member else None))

    def admit(self, user: str, name: str, gm: bool = False, characters: Sequence[str] = ()) -> list[str]:
        """Links a member, who is made if they are new. Gives what the GM should know."""
        with self.shared.writing():
            remarks = self.shared.invite(name, gm, characters).remarks  # its token is shown to nobody
            self.link(user, name)
        return remarks

    def position(self, feed: str) -> tuple[int, int] | None:
        """The last entry and the last proposal that it has told of."""
        moved = self.shared.memberships.read().feeds.get(feed)
        return (moved.entry, moved.proposal) if moved else None

    def advance(self, feed: str, entry: int, proposal: int = 0) -> None:
        """Each call is stored, so make one for a batch of posts."""
        with self.shared.writing():
            if self.position(feed) != (entry, proposal):
                self.shared.memberships.write(FeedMoved(feed=feed, entry=entry, proposal=proposal))

    # What a channel may be told

    @property
    def public(self) -> Ledger:
        """For reading: only what every player may see."""
        ledger, sees = self.shared.ledger, None
        if self.shared.memberships.read().settings.private_sheets:
            with ledger.repository.reading():
                sees = common_sheets(ledger.repository.campaign)
        return ledger.by(Author("", False, sees))

    def waiting_after(self, number: int) -> int | None:
        return min((one for one in self.shared.memberships.read().waiting if one > number), default=None)

    def announcement(self, number: int) -> Proposal:
        """A proposal's words are as its player saw them, so they are left out where others see less."""
        ledger, asked = self.public, self.shared.memberships.read().proposed[number]
        with ledger.repository.reading():
            whole = ProposalQueue(self.shared, ledger).presenter().present(asked)
            quotes_a_secret = any(ledger.repository.journal.entry(n).secret for n in quoted_by(asked))
        may_be_secret = asked.command.get("secret") or asked.verb == "amend"  # an amend carries notes over
        if ledger.author.sees is None and not (may_be_secret or quotes_a_secret):
            return whole.model_copy(update={"remark": ""})
        return Proposal(
            id=number, by=whole.by, status=whole.status, summary=[], reasons=[], when=whole.when,
            settled_by=whole.settled_by,
        )  # fmt: skip
