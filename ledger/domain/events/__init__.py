"""What can happen in a campaign. These are stored for ever, so no name or meaning changes.

Where the rules decide more than an amount, the event extends a request, which holds only what was asked for.
A judge reads the request and returns the event, so a stored event can be judged again as it is.
"""

# ruff: noqa: F403, F405

from typing import Annotated, get_args

from pydantic import Field

from ledger.domain.events.advancement import *
from ledger.domain.events.base import *
from ledger.domain.events.campaign import *
from ledger.domain.events.life import *
from ledger.domain.events.possessions import *

AnyEvent = Annotated[
    CampaignStarted | RulesAdopted | SessionBegun | Noted | Corrected | Redacted | ImportBegun | ForkMerged
    | CharacterCreated | CharacterRenamed | Described | ChoiceMade | Rolled | Finished | Retired | Returned
    | Joined | PortraitSet | StashClosed
    | TraitRaised | TraitGranted | TraitRefunded | Trained | Taught | ProcedureDone
    | HoldingTaken | HoldingGranted | HoldingDropped | HoldingRefunded
    | ItemBought | ItemGiven | ItemSold | ItemDropped | ItemRefunded | ItemMoved | Sent | Received
    | Awarded | DowntimeGiven | Spent | Lost | GaugeChanged | GaugesRefilled
    | RowImported | BalanceOpened,
    Field(discriminator="kind"),
]  # fmt: skip

EVENTS: tuple[type[Event], ...] = get_args(get_args(AnyEvent)[0])
KINDS: dict[str, type[Event]] = {event.model_fields["kind"].default: event for event in EVENTS}
