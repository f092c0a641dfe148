"""The commands that read. They are models like those that write, so they are parsed and completed alike."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from pydantic import Field

from ledger.access import MemberAccess
from ledger.access.discord_ties import DiscordTies
from ledger.commands import fields as f
from ledger.commands.command import Request
from ledger.discord import entries, sheets
from ledger.discord.markdown import bold, joined, plain, small
from ledger.discord.messages import Message, Origin, Reply, paged
from ledger.errors import Misuse, Refusal
from ledger.service import Ledger
from ledger.views.past.recap import recap
from ledger.views.roster import roster

Who = Annotated[f.Word, f.Is("who", "Who")]
Mine = Annotated[f.Word | None, Field(description="Your own character otherwise."), f.Is("who", "Who")]
Anyone = Annotated[f.Word | None, Field(description="Everyone otherwise."), f.Is("party", "Who")]
At = Annotated[
    f.Word | None, Field(description="As it was at an entry (42) or a session's end (s3)."), f.Is("point", "At")
]
Corrected = Annotated[
    bool, Field(description="With today's corrections applied to the past."), f.Is("switch", "Corrected")
]


class Chat(Request):
    """A command of the bot's own, which is not in the table of those that write entries."""

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        raise NotImplementedError


class Query(Chat):
    share: Annotated[bool, f.Is("switch", "Share")] = Field(
        False, description="Post it in the channel, without anything secret or private."
    )

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        raise NotImplementedError

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        if not self.share:
            return Reply(paged(self.lines(access.ledger, access)))
        public = DiscordTies(access.shared).public
        try:
            posts = paged([*self.lines(public, access), small(f"shared by {plain(access.name)}")])
        except Refusal as refusal:
            if refusal.rule != "private-sheet":
                raise
            raise Refusal(refusal.rule, "Sheets are private at this table, so none is posted.") from None
        return Reply([Message("It is posted in the channel.")], posts)


def _or_own(who: str | None, access: MemberAccess) -> str:
    if who:
        return who
    own = [name for one, name in access.ledger.view(roster).items() if one in access.own and not access.gm]
    if len(own) > 1:
        own = [name for name in own if not access.ledger.character(name).retired]
    if len(own) != 1:
        raise Misuse("usage", "Which character?", "Choose one under who.")
    return own[0]


class Sheet(Query):
    """Show a character's sheet."""

    verb, usage, arguments, example = "sheet", "[WHO]", ("who",), "Mira"
    who: Mine = None
    at: At = None
    corrected: Corrected = False

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return sheets.sheet_lines(ledger.sheet(_or_own(self.who, access), self.at, self.corrected))


class Party(Query):
    """Show everyone's main numbers."""

    verb = "party"
    at: At = None
    corrected: Corrected = False
    all: Annotated[bool, f.Is("switch", "The retired too")] = False

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return sheets.party_lines(ledger.party(self.at, self.corrected, self.all))


class Why(Query):
    """Show how a number came to be, down to the entries."""

    verb, usage, arguments, example = "why", "WHO KEY", ("who", "what"), "Mira health"
    who: Who
    what: Annotated[f.Word, f.Is("key", "Anything on the sheet", rest=True)]
    at: At = None
    corrected: Corrected = False

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return sheets.why_lines(ledger.why(self.who, self.what, self.at, self.corrected))


class Options(Query):
    """List what a character can buy now, with price and time."""

    verb, usage, arguments, example = "options", "[WHO]", ("who",), "Mira"
    who: Mine = None
    all: Annotated[bool, f.Is("switch", "Also say why not the rest")] = False
    gear: Annotated[bool, f.Is("switch", "Also the gear for sale")] = False

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return sheets.options_lines(ledger.options(_or_own(self.who, access), self.gear), self.all)


class Plan(Query):
    """Show the steps, points and time to a goal."""

    verb, usage, arguments, example = "plan", "WHO TRAIT=RANK|HOLDING...", ("who", "goals"), "Mira lore=3"
    who: Who
    goals: f.Goals

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return sheets.plan_lines(ledger.plan(self.who, self.goals))


class Log(Query):
    """List the newest entries, with running balances."""

    verb, usage, arguments, example = "log", "[WHO]", ("who",), "Mira"
    who: Anyone = None
    last: Annotated[int, Field(ge=1, le=50), f.Is("number", "How many; 15 otherwise")] = 15
    session: Annotated[f.Word | None, f.Is("session", "Only this session's")] = None
    key: Annotated[f.Word | None, f.Is("key", "Only what changed this")] = None
    search: Annotated[f.Word | None, f.Is("text", "Only entries with these words")] = None
    all: Annotated[bool, f.Is("switch", "Undone entries and corrections too")] = False

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        filters = self.model_dump(include={"last", "session", "key", "search"})
        found = list(ledger.log(self.who, everything=self.all, **filters))
        return entries.log_lines(found, ledger.sessions(), self.all) if found else ["No entries."]


class Sessions(Query):
    """List the sessions, newest first."""

    verb = "sessions"

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return [f"- {plain(one.heading)}" for one in ledger.sessions()[:0:-1]] or ["No session has begun."]


class Diff(Query):
    """Show what changed between two points."""

    verb, usage, arguments, example = "diff", "[WHO] --from POINT", ("who",), "--from s3"
    who: Anyone = None
    start: Annotated[f.Word, Field(alias="from"), f.Is("point", "An entry (42) or a session's end (s3)")]
    to: Annotated[f.Word | None, f.Is("point", "Now otherwise")] = None
    corrected: Corrected = False

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterator[str]:
        found = ledger.diff(self.start, self.to, self.who, self.corrected)
        span = plain(f"{found.start} to {found.end}")
        yield f"### From {span}" if found.characters else f"Nothing changed from {span}."
        for one in found.characters:
            yield from joined(entries.change_words(one) or ["new"], start=f"{bold(one.character)}: ")


class Recap(Query):
    """Tell the story of a session. The GM's is posted in the channel, without secrets."""

    verb, usage, arguments, example = "recap", "[SESSION]", ("session",), "s3"
    without = ("share",)
    session: Annotated[f.Word | None, f.Is("session", "The newest otherwise")] = None

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        return Query.reply(self.model_copy(update={"share": access.gm}), access, origin)

    def lines(self, ledger: Ledger, access: MemberAccess) -> Iterable[str]:
        return entries.recap_lines(ledger.view(recap, self.session))


QUERIES = Sheet, Party, Why, Options, Plan, Log, Sessions, Diff, Recap
