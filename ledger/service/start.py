"""Starting a campaign."""

import secrets

from ledger.domain import commands as c
from ledger.domain.entry import FORMAT, Entry
from ledger.domain.events import CampaignStarted
from ledger.domain.names import tidy_name
from ledger.errors import Conflict, Refusal, StoreError
from ledger.rulebook.loading import load_pack
from ledger.rulebook.schema import Pack
from ledger.service.author import Author
from ledger.service.handlers import Clock, digest_of, time_and_day
from ledger.store.journal import Journal
from ledger.store.store import Listing, Store


def first_entry(
    name: str, rules: str | Pack, author: Author, clock: Clock, seed: str | None, options: c.Command
) -> Entry:
    if len(name) > c.MAX_NAME:
        raise Refusal("too-large", f"A campaign's name has at most {c.MAX_NAME} characters.", "Shorten it.")
    pack, now = load_pack(rules) if isinstance(rules, str) else rules, clock()
    recorded, today = time_and_day(now, now.utcoffset())
    event = CampaignStarted(
        id=secrets.token_hex(8), name=tidy_name(name), seed=seed or secrets.token_hex(32), pack=pack
    )
    return Entry(
        format=FORMAT,
        number=1,
        event=event,
        author=author.name,
        note=options.note or None,
        secret=options.secret or None,
        command=secrets.token_hex(8),
        key=options.key,
        digest=options.key and digest_of("init", event.name, pack.model_dump_json(), options.note),
        recorded=recorded,
        session=0,
        day=today,
    )


def refuse_if_taken(address: str, name: str) -> None:
    try:
        with Store(address) as store:
            store.check_can_add(Listing("", name))
    except StoreError as error:
        if error.rule != "no-store":
            raise


def begin(store: Store, first: Entry) -> Journal:
    assert isinstance(first.event, CampaignStarted)
    try:
        with store.founding(Listing(first.event.id, first.event.name)) as journal:
            journal.append([first])
    except Conflict:
        for listing in store.campaigns() if first.key else ():
            journal = store.journal(listing.id)
            journal.refresh()
            if all(
                getattr(journal.own[0], field) == getattr(first, field) for field in ("author", "key", "digest")
            ):
                return journal
        raise
    return journal
