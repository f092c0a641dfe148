"""Which characters a user's words mean."""

import unicodedata
from collections.abc import Callable

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.errors import Refusal, Unknown
from ledger.hints import suggest
from ledger.text import listed, nearest, quoted, slug

Load = Callable[[int], Character]
GROUPS = ("all", "everyone")


def one(words: str, campaign: Campaign, load: Load, *, retired: bool = False) -> int:
    """A whole name wins over a part of one, and an active character over a retired one."""
    key = slug(words)
    if key in campaign.by_name:
        return campaign.by_name[key]
    fitting = [who for name, who in campaign.by_name.items() if _in(key, name)]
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
    if "," in words:
        parts = [part for part in words.split(",") if part.strip()] or [""]
        try:
            found = (who for part in parts for who in several(part, campaign, load, session, retired=retired))
            return list(dict.fromkeys(found))
        except Unknown:  # only then is it one name with a comma, so that such a name cannot catch a list
            if key not in campaign.by_name or "," not in campaign.roster[campaign.by_name[key]]:
                raise
    if key in campaign.by_name or key not in GROUPS:
        return [one(words, campaign, load, retired=retired)]
    came = came_to(session, campaign) if key == "all" else None
    if came is None:
        party = [who for who in campaign.roster if load(who).active]
    else:
        named = campaign.sessions[session - 1].event.present or ()
        party = [who for who in came if load(who).active or (who in named and not load(who).retired)]
    party = [who for who in party if who not in campaign.kinds]
    if came is not None and not party:
        message = f'"all" means those at session {session}, and none of them is in the party now.'
        raise Refusal("nobody", message, "Name the characters, or say everyone.")
    if not party:
        raise Refusal("nobody", f'"{key}" means those in play, and there is nobody yet.', suggest("party"))
    return party


def came_to(session: int, campaign: Campaign) -> list[int] | None:
    """Those whom the session names, and any made during it. None where it names nobody, and so has everyone."""
    present = campaign.sessions[session - 1].event.present if session else None
    if present is None:
        return None
    known = [who for who in dict.fromkeys([*present, *campaign.roster]) if who in campaign.roster]
    return [who for who in known if not campaign.missed(who, session)]


def known_by(words: str, campaign: Campaign, but: int | None = None) -> list[str]:
    """The names of which these words are a part."""
    key = slug(words)
    return [campaign.roster[who] for name, who in campaign.by_name.items() if who != but and _in(key, name)]


def _in(key: str, name: str) -> bool:
    return bool(key) and f"-{key}-" in f"-{name}-"


def tidy_name(name: str) -> str:
    tidy = " ".join(name.split())
    if not slug(tidy) or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidy):
        message = "A name needs a letter or a digit, and can hold no control characters."
        raise Refusal("bad-name", message, "Choose another.")
    return unicodedata.normalize("NFC", tidy)


def free_name(name: str, campaign: Campaign, owner: int | None = None) -> str:
    """A whole name wins over any other reading, so none may take words that already mean someone else."""
    name, advice = tidy_name(name), "Add a surname or a byname."
    if campaign.by_name.get(slug(name), owner) != owner:
        taken = campaign.roster[campaign.by_name[slug(name)]]
        raise Refusal("name-taken", f"There is a character called {taken} already.", advice)
    if slug(name) in GROUPS:
        raise Refusal("name-taken", f'"{name}" means the whole party.', advice)
    parts = [part for part in name.split(",") if slug(part)]
    if len(parts) > 1 and all(slug(part) in GROUPS or known_by(part, campaign, owner) for part in parts):
        raise Refusal("name-taken", f'"{name}" would read as a list of other characters.', "Choose another.")
    # A new character may be the table's real Osric. Someone who has a name needs none of another's.
    if owner and slug(name) not in campaign.by_name and (others := known_by(name, campaign, owner)):
        raise Refusal("name-taken", f'"{name}" is what the table calls {others[0]}.', advice)
    return name
