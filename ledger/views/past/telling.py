"""What is worth telling of one character's session, and the rest of it in one line."""

from typing import NamedTuple

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry, Order
from ledger.rulebook.amounts import Amount, size
from ledger.rulebook.rules import Rules
from ledger.text import listed
from ledger.views.changes import Difference, reach
from ledger.views.entry import EntryPresenter, View
from ledger.views.statement import Line, spendable

BEST, MOST_GEAR = 3, 4  # ranks by which a newcomer is introduced; things gained or lost that a line names
_TURNS = (e.HoldingGained, e.HoldingDropped, e.TraitGranted, e.Retired, e.Returned, e.Joined)
_TOLD_BY_THE_OTHER = (e.Taught, e.Received)


class Highlight(NamedTuple):
    order: Order
    who: str | None  # None where the deed is a sentence by itself
    deed: str
    note: str = ""


class Account(View):
    """One character's bookkeeping."""

    character: str
    kind: str | None = None
    phrases: list[str]


def remark(entry: Entry, presenter: EntryPresenter) -> str:
    note = presenter.note(entry)
    return f"{note} (secret)" if note and entry.secret else note or ""


def told_alone(entry: Entry, presenter: EntryPresenter) -> list[Highlight]:
    """A note, a correction, or an entry of the campaign's own."""
    event, note = entry.event, remark(entry, presenter)
    if type(event) is e.Noted:
        about = f"Of {presenter.name(entry.character)}: " if entry.character else ""
        return [Highlight(entry.order, None, about + note)] if note and not presenter.withholds(entry) else []
    if type(event) is e.SessionBegun:
        return [Highlight(entry.order, None, note)] if note else []
    if type(event) is e.Redacted:
        return []
    undoings, summary = presenter.undoings(entry), presenter.summary(entry)
    return [Highlight(entry.order, None, f"{summary} ({undoings})" if undoings else summary, note)]


class Telling:
    def __init__(
        self, presenter: EntryPresenter, before: Character, after: Character, lines: list[Line]
    ) -> None:
        self.presenter, self.before, self.after, self.lines = presenter, before, after, lines
        self.name = presenter.name(after.id)
        self.highlights: list[Highlight] = []
        self._told: set[str] = set()  # traits, which the account need not repeat
        self._climbs: dict[str, int] = {}
        self._tell()

    def _tell(self) -> None:
        trained = {goal for goal, _, _ in self.before.courses}
        entries = [(line.step, line) for line in self.lines if isinstance(line.step, Entry)]
        last = {entry.command: entry for entry, _ in entries}  # a command's note is told once, at its end
        arrived, first_climb = self.before.phase == "play", None
        for entry, line in entries:
            event, note = entry.event, remark(entry, self.presenter) if last[entry.command] is entry else ""
            if type(event) is e.Trained:
                trained.add(event.goal)
            if type(event) in (e.Noted, e.CharacterRenamed):
                self.highlights += told_alone(entry, self.presenter)
            elif line.in_play and not arrived:
                arrived = True
                if self.after.kind != "stash":
                    self.highlights.append(Highlight(entry.order, self.name, self._arrival(), note))
            elif not line.in_play or isinstance(event, _TOLD_BY_THE_OTHER):
                continue
            elif type(event) is e.TraitRaised and not note and _is_big(event.trait, trained, line.rules):
                first_climb = first_climb or entry.order
                self._climbs[line.rules.label(event.trait)] = event.rank
                self._told.add(event.trait)
            elif note or _is_a_turn(entry, line.rules):
                self._add(entry, note)
        if first_climb:
            climbs = listed(f"{label} to {rank}" for label, rank in self._climbs.items())
            self.highlights.append(Highlight(first_climb, self.name, f"raises {climbs}"))

    def _add(self, entry: Entry, note: str) -> None:
        self.highlights.append(Highlight(entry.order, self.name, self.presenter.deed(entry), note))
        if isinstance(entry.event, e.TraitChanged):
            self._told.add(entry.event.trait)

    def _arrival(self) -> str:
        """A newcomer is introduced by what they are best at."""
        character, rules = self.after, self.after.rules
        if character.kind:
            return "enters the story"
        since = (
            line.step.event for line in reversed(self.lines) if line.in_play and isinstance(line.step, Entry)
        )
        ranks = character.ranks | {
            event.trait: event.was for event in since if isinstance(event, e.TraitChanged)
        }
        above = {key: rank - rules.starting_ranks.get(key, 0) for key, rank in ranks.items()}
        main = [key for key, trait in rules.traits.items() if not trait.parent and above.get(key, 0) > 0]
        best = sorted(main, key=lambda key: -above[key])[:BEST]
        told = listed(f"{rules.label(key)} {ranks[key]}" for key in best)
        return "joins the party" + (f", with {told}" if best else "")

    def account(self, changed: Difference) -> Account | None:
        rules, new = self.after.rules, self.before.phase == "creation"
        changes = {change.key: change for change in changed.changes}
        made = not self.before.name and "character" in changes
        phrases = ["new" if self.after.kind else changes["character"].words] if made else []
        for pool in spendable(rules) if self.after.phase == "play" else ():
            earned, spent = self._flows(pool)
            net = self.after.pools.get(pool, 0) - self.before.pools.get(pool, 0)
            both = ""
            if earned > 0 and spent > 0:
                both = f" (+{rules.figure(earned, pool)}, −{rules.figure(spent, pool)})"
            if pool in changes and new:
                phrases.append(f"{changes[pool].label} {changes[pool].shown_after}")
            elif pool in changes and rules.pack.pools[pool].coins:  # two purses, coin by coin, are too long
                phrases.append(
                    f"{changes[pool].label} {'+' if net > 0 else '−'}{rules.figure(size(net), pool)}"
                )
            elif pool in changes:
                phrases.append(changes[pool].words + (both if earned - spent == net else ""))
            elif earned == spent > 0 and not new:
                phrases.append(f"{rules.label(pool)} {rules.figure(self.after.pools[pool], pool)}{both}")
        if not new:
            ranks = (changes[key] for key in changes if key in self.after.ranks and key not in self._told)
            phrases += [f"{change.label} {change.shown_after}" for change in ranks]
            phrases += self._gear(changed)
        return Account(character=self.name, kind=self.after.kind, phrases=phrases) if phrases else None

    def _flows(self, pool: str) -> tuple[Amount, Amount]:
        movements = [one for line in self.lines for one in line.movements if one.pool == pool]
        return sum(one.earned for one in movements), sum(one.spent for one in movements)

    def _gear(self, changed: Difference) -> list[str]:
        told = " ".join(one.deed for one in self.highlights)
        signed = [("+", label) for label in changed.gained] + [("−", label) for label in changed.lost]
        gear = [sign + label for sign, label in signed if label not in told]
        if len(gear) <= MOST_GEAR:
            return gear
        return [*gear[: MOST_GEAR - 1], f"{len(gear) - MOST_GEAR + 1} more things"]

    def awards(self) -> str:
        """What they were awarded, in a sentence's words."""
        sums: dict[str, Amount] = {}
        for event in (line.step.event for line in self.lines if isinstance(line.step, Entry)):
            if type(event) is e.Awarded:
                sums[event.pool] = sums.get(event.pool, 0) + event.amount
        return listed(self.after.rules.quantity(amount, pool) for pool, amount in sums.items())


def _is_big(trait: str, trained: set[str], rules: Rules) -> bool:
    """A rank that stands under no other trait, or that had to be trained for."""
    return trait in trained or trait not in rules.traits or not rules.traits[trait].parent


def _is_a_turn(entry: Entry, rules: Rules) -> bool:
    """What a table remembers. A procedure counts if it changes a figure that the party is listed by."""
    if type(entry.event) is not e.ProcedureDone:
        return isinstance(entry.event, _TURNS)
    return any(key in rules.pack.party and key not in rules.pack.pools for key in reach([entry], rules))
