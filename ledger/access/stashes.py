"""Things that would pass between two characters of one player, by way of a stash."""

from collections import Counter

from ledger.access.player import Player
from ledger.domain import events as e
from ledger.history.replay import standing


def _moved(event: e.Transfer) -> dict[str, int]:
    """How much of each pool or item, whichever way it went. Pools are in millionths, to stay whole."""
    amounts = {f"pool/{pool}": round(max(amount, -amount) * 10**6) for pool, amount in event.amounts.items()}
    return amounts | ({f"item/{event.item.key}": 1} if event.item else {})


def passes_between_own(player: Player, stash: int, event: e.Transfer) -> bool:
    """`event` is the stash's half. Taking out what another of theirs put in counts, and so does the reverse."""
    journal, open_amounts = player.repository.journal, Counter[str]()
    theirs = player.own | {who for who, own in journal.roster.items() if own[0].author == player.name}
    for entry in standing(journal.entries_of(stash)):
        earlier = entry.event
        if not isinstance(earlier, e.Transfer) or earlier.other not in theirs:
            continue
        unasked, same_way = entry.author == player.name, type(earlier) is type(event)
        if earlier.other != event.other and unasked and not same_way:
            open_amounts.update(_moved(earlier))
        elif same_way and (earlier.other != event.other or not unasked):  # they took it back, or the GM agreed
            open_amounts -= Counter(_moved(earlier))
    return any(open_amounts[thing] > 0 for thing in _moved(event))
