"""`/table`: tying a channel to a campaign, and linking Discord users to members."""

from typing import Annotated

from pydantic import Field

from ledger.access import MemberAccess, SharedCampaign
from ledger.access.discord_ties import DiscordTies
from ledger.commands import fields as f
from ledger.commands.command import Request
from ledger.discord.channels import Channels
from ledger.discord.markdown import bold, plain, small
from ledger.discord.messages import Origin, Reply, say
from ledger.discord.queries import Chat
from ledger.errors import Conflict, Forbidden, Refusal
from ledger.text import listed, slug

USER = f.Is("id", "Who they are on Discord")
MEMBER = f.Is("name", "Their name in the ledger: a member, or a new name")
_CODE = f.Is("id", "The code that the bot printed; needed only the first time")
User = Annotated[str, Field(pattern=r"^[0-9]{1,20}$"), USER]
CANNOT_POST = "The bot may not post in this channel."
ALLOW_POSTS = "In the channel's permissions, give it View Channel and Send Messages."


class Tie(Request):
    """The GM ties this channel to a campaign."""

    verb, usage, arguments = "table tie", "[CODE]", ("code",)
    code: Annotated[f.Title | None, _CODE] = None
    campaign: Annotated[f.Title | None, f.Is("name", "Which one, if you are the GM of several")] = None

    def reply(self, channels: Channels, origin: Origin) -> Reply:
        with channels.lock:  # a code is used once, and a channel has one campaign
            shared, name = channels.claimed_by(self.code) if self.code else self._own(channels, origin.user)
            if channels.campaign(origin.channel) not in (None, shared):
                advice = "Its GM can free it with /table untie."
                raise Conflict("channel-taken", "This channel is another campaign's.", advice)
            if not origin.may_post:
                raise Refusal("no-permission", CANNOT_POST, ALLOW_POSTS)
            with shared.writing():
                ties = DiscordTies(shared)
                if self.code:
                    ties.admit(origin.user, name, gm=True)
                if origin.channel not in ties.channels:
                    ties.tie(origin.channel)
                    ties.advance(origin.channel, shared.ledger.about().entries)  # the feed begins here
            channels.spend_code(shared)
            channels.campaigns()
        return say(
            f"✅ This channel is now for {bold(shared.ledger.name)}, and you are its GM.",
            "What is written from now on will be posted here, without secret notes or private sheets.",
            "Next, add each player with `/table link`.",
        )

    def _own(self, channels: Channels, user: str) -> tuple[SharedCampaign, str]:
        linked = (MemberAccess.linked(shared, user) for shared in channels.campaigns())
        theirs = [one for one in linked if one and one.gm]
        if not theirs:
            raise Forbidden(
                "gm-only", "Only a GM can do that.", "The first time, give the code that the bot printed."
            )
        chosen = [x for x in theirs if not self.campaign or slug(self.campaign) == slug(x.shared.ledger.name)]
        if len(chosen) != 1:
            names = listed((one.shared.ledger.name for one in theirs), "or")
            raise Refusal("which-campaign", "Which campaign?", f"Under campaign, give {names}.")
        return chosen[0].shared, chosen[0].name


class Untie(Chat):
    """The GM frees this channel. The bot no longer answers or posts in it."""

    verb = "table untie"

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        DiscordTies(access.as_gm()).tie(origin.channel, tied=False)
        return say("This channel is free. The players stay linked, for whichever channel you tie next.")


class Link(Chat):
    """The GM says who a Discord user is at this table."""

    verb, usage, arguments = "table link", "USER MEMBER", ("user", "member")
    user: User
    member: Annotated[f.Name, MEMBER]
    plays: Annotated[f.Word | None, f.Is("party", "Whom they play")] = None
    gm: Annotated[bool, f.Is("switch", "They are a GM, and may do everything")] = False

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        shared = access.as_gm()
        known = MemberAccess.named(shared, self.member)
        if known and known.gm and not self.gm:
            raise Conflict("other-role", f"{known.name} is a GM.", "If you mean that, set the option gm.")
        if self.user == origin.user and not self.gm:
            raise Refusal("own-link", "That would make you a player, and you could not change it back.")
        remarks = DiscordTies(shared).admit(self.user, self.member, self.gm, [self.plays] if self.plays else [])
        member = next(one for one in shared.members() if slug(one.name) == slug(self.member))
        return say(
            f"✅ <@{self.user}> is {bold(member.name)}, {_role(member.gm, member.characters)}.",
            *map(plain, remarks),
            small("They can begin with `/help`"),
        )


class Unlink(Chat):
    """The GM takes a Discord user away from this table. Their member and entries stay."""

    verb, usage, arguments = "table unlink", "USER", ("user",)
    user: User

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        ties = DiscordTies(access.as_gm())
        if not (name := ties.users.get(self.user)):
            return say(f"<@{self.user}> was not linked.")
        ties.link(self.user, None)
        return say(f"<@{self.user}> is no longer {bold(name)}, and can no longer use the bot here.")


class Members(Chat):
    """The GM lists the members, and who each is on Discord."""

    verb = "table members"

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        users, lines = DiscordTies(access.as_gm()).users, []
        for one in access.shared.members():
            linked = listed(f"<@{user}>" for user, name in users.items() if name == one.name)
            lines.append(f"- {bold(one.name)}, {_role(one.gm, one.characters)}: {linked or 'not linked'}")
        return say(*lines)


def _role(gm: bool, characters: list[str]) -> str:
    if gm:
        return "a GM"
    return f"who plays {plain(listed(characters))}" if characters else "a player with no character yet"
