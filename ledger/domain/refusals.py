"""What a judge's refusal knows, for code that acts on it. `details` has the same for JSON."""

from collections.abc import Sequence
from typing import Any

from ledger.domain.events import Amounts
from ledger.errors import Refusal
from ledger.hints import HintLike
from ledger.rulebook.amounts import Amount, plain

Want = tuple[str, int]  # a trait or holding, and how much of it would do


class Objection(Refusal):
    character: int | None = None  # whose sheet it speaks of

    def __init__(
        self, rule: str, message: str, hint: HintLike, reason: str, wants: Sequence[Want] = (), **details: Any
    ) -> None:
        details |= {"wants": wants} if wants else {}
        super().__init__(rule, message, hint, reason=reason, **details)
        self.reason, self.wants = reason, wants


class Shortfall(Objection):
    def __init__(self, message: str, hint: HintLike, reason: str, pool: str, short: Amount) -> None:
        super().__init__("cannot-afford", message, hint, reason, pool=pool, short=plain(short))
        self.pool, self.short = pool, short


class Otherwise(Objection):
    """A stored entry would be allowed, but would not come to the same."""

    def __init__(self, rule: str, reason: str, amounts: Amounts) -> None:
        super().__init__(rule, reason, "", reason, amounts=amounts)
        self.amounts = amounts
