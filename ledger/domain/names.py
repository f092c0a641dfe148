"""Which characters a user's words mean."""

import unicodedata
from collections.abc import Callable

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.errors import Refusal, Unknown
from ledger.hints import suggest
from ledger.text import listed, nearest, quoted, slug

Load = Callable[[int], Character]


def one(words: str, campaign: Campaign, load: Load, *, retired: bool = False) -> int:
    """A whole name wins over a part of one, and an active character over a retired one."""
    key = slug(words)
    if key in campaign.by_name:
        return campaign.by_name[key]
    fitting = [who for name, who in campaign.by_name.items() if key and f"-{key}-" in f"-{name}-"]
    if len(fitting) > 1:
        fitting = [who for who in fitting if load(who).retired == retired] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        names = [campaign.roster[who] for who in fitting[:8]] + (["others"] if len(fitting) > 8 else [])
        hint = f"Give more of the name, as in {quoted(names[0])}."
        raise Refusal("ambiguous-name", f'"{words}" could be {listed(names, "or")}.', hint)
    spellings = {word: who for name, who in campaign.by_name.items() for word in (name, *name.split("-"))}
    close = dict.fromkeys(campaign.roster[spellings[word]] for word in nearest(key, spellings))
    otherwise = suggest("party") if spellings else suggest("new", "NAME")
    advice = f"Did you mean {listed(close, 'or')}?" if close else otherwise
    raise Unknown("unknown-character", f'There is no character called "{words[:80]}".', advice)


def several(words: str, campaign: Campaign, load: Load, session: int, *, retired: bool = False) -> list[int]:
    key = slug(words)
    if key in campaign.by_name and ("," not in words or "," in campaign.roster[campaign.by_name[key]]):
        return [campaign.by_name[key]]
    if "," in words:
        parts = [part for part in words.split(",") if part.strip()] or [""]
        found = (who for part in parts for who in several(part, campaign, load, session, retired=retired))
        return list(dict.fromkeys(found))
    if key not in ("all", "everyone"):
        return [one(words, campaign, load, retired=retired)]
    present = campaign.sessions[session - 1].event.present if key == "all" and session else None
    if present is None:
        party = [who for who in campaign.roster if load(who).active]
    else:
        party = [who for who in present if who in campaign.roster and not load(who).retired]
    if present and not party:
        message = f'"all" means those at session {session}, and none of them is in the party now.'
        raise Refusal("nobody", message, "Name the characters, or say everyone.")
    if not party:
        raise Refusal("nobody", f'"{key}" means those in play, and there is nobody yet.', suggest("party"))
    return party


def tidy_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not slug(tidy) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        message = "A name needs a letter or a digit, and can hold no control characters."
        raise Refusal("bad-name", message, "Choose another.")
    return unicodedata.normalize("NFC", tidy)


def free_name(name: str, campaign: Campaign, owner: int | None = None) -> str:
    name = tidy_name(name)
    if campaign.by_name.get(slug(name), owner) != owner:
        taken = campaign.roster[campaign.by_name[slug(name)]]
        raise Refusal(
            "name-taken", f"There is a character called {taken} already.", "Add a surname or a byname."
        )
    return name
