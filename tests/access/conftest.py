import pytest

from ledger.access import MemberAccess, SharedCampaign
from tests.access.tables import SCRIPT, game


class Table:
    """Ann plays Mira, and Bo plays Tam."""

    def __init__(self, ledger):
        self.ledger, self.shared = ledger, SharedCampaign(ledger)
        self.tokens = {
            "GM": self.shared.invite("GM", gm=True).token,
            "Ann": self.shared.invite("Ann", characters=["Mira"]).token,
            "Bo": self.shared.invite("Bo", characters=["Tam"]).token,
        }

    def access(self, name):
        return MemberAccess.taken(self.shared, self.shared.memberships.read(), self.tokens[name])

    def do(self, name, line, seen=None):
        return self.access(name).do(self.ledger.parse(line), seen)

    def play(self, lines):
        """Lines such as `Ann: undo LAST`, where LAST is the newest entry and FIRST the first of these."""
        first = self.head + 1
        for line in lines.split(";"):
            name, _, words = line.strip().partition(": ")
            before = self.head
            answer = self.do(name, words.replace("LAST", str(before)).replace("FIRST", str(first)))
        return answer, self.head - before

    def value(self, key, who="Mira"):
        return self.ledger.sheet(who).values[key]

    @property
    def head(self):
        return self.ledger.about().entries


@pytest.fixture
def table(start):
    return Table(start(game(), SCRIPT))
