"""What a Discord bot keeps with a campaign: its channels, who each user is, and how far its feeds have got."""

from ledger.access.shared_campaign import SharedCampaign
from ledger.domain.membership import ChannelTied, FeedMoved, UserLinked
from ledger.errors import unknown
from ledger.text import slug


class DiscordTies:
    """It asks nobody's role, so a GM's command should reach it through `access.as_gm()`."""

    def __init__(self, shared: SharedCampaign) -> None:
        self.shared = shared

    @property
    def channels(self) -> frozenset[str]:
        return self.shared.memberships.read().channels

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

    def position(self, feed: str) -> tuple[int, int] | None:
        """The last entry and the last proposal that it has told of."""
        moved = self.shared.memberships.read().feeds.get(feed)
        return (moved.entry, moved.proposal) if moved else None

    def advance(self, feed: str, entry: int, proposal: int = 0) -> None:
        """Each call is stored, so make one for a batch of posts."""
        with self.shared.writing():
            if self.position(feed) != (entry, proposal):
                self.shared.memberships.write(FeedMoved(feed=feed, entry=entry, proposal=proposal))
