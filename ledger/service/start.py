"""Starting a campaign."""

import secrets
from typing import Annotated

from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.fields import MAX_NAME, Is
from ledger.commands.grammar import validated
from ledger.commands.state import State
from ledger.domain.events import CampaignStarted
from ledger.domain.names import tidy_name
from ledger.errors import Conflict, Refusal, StoreError
from ledger.rulebook.loading import bundled, load_pack
from ledger.rulebook.schema import Pack, Procedure
from ledger.service.author import Author
from ledger.service.handlers import Clock, CommandHandler
from ledger.service.idempotency import digest_of, key_of
from ledger.service.repository import Repository
from ledger.store.store import Listing, Store


class Init(Command):
    """It is not in the table, since every command there is given to a campaign that exists."""

    event: Annotated[CampaignStarted, Is("pack", "Rules")]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        decision = resolved.begin(state)
        decision.record(None, self.event)
        return decision.outcome()


def init(name: str, rules: str | Pack, seed: str | None, **options: object) -> Init:
    if len(name) > MAX_NAME:
        raise Refusal("too-large", f"A campaign's name has at most {MAX_NAME} characters.", "Shorten it.")
    pack = load_pack(rules) if isinstance(rules, str) else rules
    event = CampaignStarted(
        id=secrets.token_hex(8), name=tidy_name(name), seed=seed or secrets.token_hex(32), pack=pack
    )
    return validated(Init, {"event": event, **options})


def bundled_procedures() -> dict[str, Procedure]:
    return {key: one for pack in bundled() for key, one in load_pack(pack).procedures.items()}


def refuse_if_taken(address: str, name: str) -> None:
    try:
        with Store(address) as store:
            store.check_can_add(Listing("", name))
    except StoreError as error:
        if error.rule != "no-store":
            raise


def begin(store: Store, command: Init, author: Author, clock: Clock) -> Repository:
    event = command.event
    key = key_of(command, digest_of("init", event.name, event.pack.model_dump_json(), command.note))
    try:
        with store.founding(Listing(event.id, event.name)) as journal:
            handler = CommandHandler(Repository(journal), author, clock)
            handler.write(handler.execute(command, write=False), key)
    except Conflict:
        for listing in store.campaigns() if key else ():
            journal = store.journal(listing.id)
            journal.refresh()
            if (first := journal.own[0]).author == author.name and (first.key, first.digest) == key:
                return Repository(journal)
        raise
    return Repository(journal)
