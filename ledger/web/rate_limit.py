"""The limit on the rate of requests: a bucket for each member, and for each stranger's address."""

import threading
import time
from collections.abc import Callable, Hashable

from ledger.errors import Refusal

BURST = 20  # seconds' worth that may be spent at once
# What each costs, in ordinary requests.
FROM_MEMORY, USUAL, STRANGER, WHOLE_HISTORY = 0.005, 1.0, 20.0, 20.0


class TooFast(Refusal):
    http_status = 429

    def __init__(self) -> None:
        super().__init__("too-many-requests", "That is too many requests at once.", "Wait a moment.")


class RateLimiter:
    def __init__(self, rate: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock, self._lock = rate, clock, threading.Lock()
        self._full_at: dict[Hashable, float] = {}
        self._swept = clock()

    def charge(self, whom: Hashable, cost: float) -> None:
        if not self._rate:
            return
        with self._lock:
            now = self._clock()
            if now > self._swept + BURST:
                self._full_at, self._swept = {x: at for x, at in self._full_at.items() if at > now}, now
            full_at = max(self._full_at.get(whom, now), now) + cost / self._rate
            if full_at > now + BURST:
                raise TooFast
            self._full_at[whom] = full_at
