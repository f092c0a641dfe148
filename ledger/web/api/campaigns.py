"""Campaigns and their rules."""

from typing import Annotated, Any

from fastapi import Request, Response
from pydantic import BaseModel, ConfigDict, Field

from ledger.access import Answer
from ledger.access.directory import pack_from
from ledger.access.shared_campaign import Invitation
from ledger.commands import grammar
from ledger.commands.fields import Name, Text
from ledger.commands.verbs.rules_adopt import Adopt
from ledger.service.packs import MAX_BYTES
from ledger.views.about import About
from ledger.views.checks.findings import Audit
from ledger.views.packs import rules as views
from ledger.web.api.routing import Key, Seen, Several, routes
from ledger.web.signin import AsGM, Founder, SignedIn, accesses_of, admit, directory_of, site_url, turn_away

router = routes("Campaigns and rules", "/api")


class PackText(BaseModel):
    model_config = ConfigDict(extra="forbid")

    rules: Annotated[str, Field(max_length=MAX_BYTES, description="A bundled pack's name, or a pack's TOML.")]


class Founding(PackText):
    name: Name


class Adoption(PackText):
    note: Text = ""
    secret: bool = False
    dry_run: bool = False


class Founded(BaseModel):
    campaign: About
    invitation: Invitation


class Reference(views.Reference):
    pack: dict[str, Any] = Field(description="The whole pack, as `ledger rules schema` describes it.")


def founded(request: Request, invitation: Invitation) -> Founded:
    access = directory_of(request).access(invitation.token)
    assert access
    return Founded(campaign=access.ledger.about(), invitation=invitation)


@router.get("/campaigns")
def campaigns(request: Request) -> list[About]:
    """The campaigns of which the caller is a member. A token belongs to one."""
    if not (accesses := accesses_of(request)):
        raise turn_away(request)
    return [admit(request, access, access.shared.id).ledger.about() for access in accesses]


@router.post("/campaigns", status_code=201)
def init(request: Request, founder: Founder, body: Founding) -> Founded:
    """Start a campaign, where the server holds a folder or a database. The caller becomes its GM."""
    return founded(
        request, directory_of(request).start(founder, body.name, pack_from(body.rules), site_url(request))
    )


@router.get("/campaigns/{id}")
def campaign(access: SignedIn) -> About:
    """Its name, rules, size and characters."""
    return access.ledger.about()


@router.get("/campaigns/{id}/packs")
def packs(access: SignedIn) -> list[views.PackSummary]:
    """The packs that come with the ledger."""
    return views.bundled_packs()


@router.get("/campaigns/{id}/rules")
def rules(access: SignedIn) -> Reference:
    """The rules in force."""
    pack = access.ledger.rules().pack
    whole = pack.model_dump(mode="json", exclude_defaults=True)
    return Reference(**dict(views.reference(pack)), pack=whole)


@router.get(
    "/campaigns/{id}/rules/new", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
)
def rules_new(access: SignedIn) -> Response:
    """The house rules in force as a file, with commented lines to make more from."""
    text = access.ledger.view(views.house_file).text
    disposition = {"Content-Disposition": 'attachment; filename="house-rules.toml"'}
    return Response(text, media_type="text/plain", headers=disposition)


@router.post("/campaigns/{id}/rules/adopt")
def rules_adopt(access: AsGM, body: Adoption, key: Key = None, seen: Seen = None) -> Answer:
    """Play under other rules from here on. A dry run checks them, and shows what they would change."""
    fields = body.model_dump(exclude={"rules"}) | {"pack": pack_from(body.rules), "key": key}
    return access.do(grammar.validated(Adopt, fields), seen)


@router.post("/campaigns/{id}/audit")
def audit_under(access: AsGM, body: PackText, who: Several = None) -> Audit:
    """What other rules would have made of the history. It writes nothing."""
    return access.ledger.audit(who, pack_from(body.rules))
