"""Which campaign each channel is for, and the codes with which a GM first claims a campaign."""

import secrets
import threading
from collections.abc import Callable

from ledger.access import CampaignDirectory, MemberAccess, SharedCampaign
from ledger.access.discord_ties import DiscordTies
from ledger.errors import Forbidden

Report = Callable[[str], None]  # says something to whoever runs the bot


class Channels:
    """Safe to share between threads. `gm` is the member that a code makes its user."""

    def __init__(
        self,
        directory: CampaignDirectory,
        report: Report,
        gm: str = "GM",
        only: str | None = None,
        new_codes: bool = False,
    ) -> None:
        self.directory, self.report, self.gm, self.only = directory, report, gm, only
        self.tied: dict[str, SharedCampaign] = {}  # by channel, as it was last seen
        self._codes: dict[str, str] = {}  # by campaign
        self._new_codes = new_codes
        self.lock = threading.RLock()

    def campaigns(self) -> list[SharedCampaign]:
        """Looks again, since campaigns come and go in a folder or a database."""
        found = self.directory.each(lambda one: (one, one.is_called(self.only), DiscordTies(one).channels))
        self.tied = {channel: one for one, served, channels in found if served for channel in channels}
        return [one for one, served, _ in found if served]

    def campaign(self, channel: str) -> SharedCampaign | None:
        known = self.tied.get(channel)
        if not (known and self.directory.shared(known.id) is known and channel in DiscordTies(known).channels):
            self.campaigns()
        return self.tied.get(channel)

    def access(self, channel: str, user: str) -> MemberAccess:
        """The only way from a Discord user to a campaign. Its refusals tell nothing of one."""
        if not (shared := self.campaign(channel)):
            raise Forbidden("not-tied", "This channel has no campaign.", "A GM gives it one with /table tie.")
        if not (access := MemberAccess.linked(shared, user)):
            raise Forbidden("not-linked", "You are not at this table yet.", "The GM adds you with /table link.")
        return access

    def offer_codes(self) -> None:
        """Whoever reads the bot's own output has the store, and so is a GM already."""
        campaigns, everyone, self._new_codes = self.campaigns(), self._new_codes, False
        for shared in campaigns:
            if shared.id not in self._codes and (everyone or not DiscordTies(shared).has_gm):
                code = self._codes[shared.id] = "-".join(secrets.token_hex(2) for _ in range(4))
                self.report(
                    f"To be the GM of {shared.ledger.name}, type this in the channel where you play:\n"
                    f"  /table tie code:{code}\nThe code works once. Keep it from the players."
                )

    def claimed_by(self, code: str) -> tuple[SharedCampaign, str]:
        """The campaign and the GM's name. A GM's own link does too, for one who cannot see the bot's output."""
        typed = code.strip().lower().encode(errors="replace")
        for shared in (campaigns := self.campaigns()):
            if shared.id in self._codes and secrets.compare_digest(typed, self._codes[shared.id].encode()):
                return shared, self.gm
        access = self.directory.access(code.strip().rpartition("/")[2])
        if access and access.gm and access.shared in campaigns:
            return access.shared, access.name
        advice = "Use the one that the bot printed when it last started, or your link as a GM."
        raise Forbidden("bad-code", "That code is wrong, or has been used.", advice)

    def spend_code(self, shared: SharedCampaign) -> None:
        self._codes.pop(shared.id, None)
