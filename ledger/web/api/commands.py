"""Writing: a typed route for each command, drawn from its model."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Response
from pydantic import BaseModel, ConfigDict, Field

from ledger.access import Answer, MemberAccess
from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.commands.fields import Text
from ledger.commands.table import COMMANDS
from ledger.errors import Refusal
from ledger.web.api.routing import Key, Seen, routes
from ledger.web.guards import MAX_BODY
from ledger.web.signin import AsGM, SignedIn

router = routes("Commands")
PROPOSED: dict[int | str, dict[str, Any]] = {202: {"model": Answer, "description": "It waits for the GM."}}


class Line(BaseModel):
    model_config = ConfigDict(extra="forbid")

    line: Annotated[str, Field(max_length=grammar.MAX_LINE, examples=["note 'We make camp'"])]
    dry_run: bool = False


class Script(BaseModel):
    model_config = ConfigDict(extra="forbid")

    script: str = Field(max_length=MAX_BODY, description="One command a line.")
    note: Text = ""
    secret: bool = False
    dry_run: bool = False


def execute(
    access: MemberAccess, command: Command, response: Response, key: str | None = None, seen: int | None = None
) -> Answer:
    if key is not None and command.key not in (None, key):
        raise Refusal("bad-input", "The request has two different keys.", "Give only Idempotency-Key.")
    command.key = key or command.key
    answer = access.do(command, seen)
    response.status_code = 202 if answer.proposal else 200
    return answer


@router.post("/commands", responses=PROPOSED)
def command_line(
    access: SignedIn, body: Line, response: Response, key: Key = None, seen: Seen = None
) -> Answer:
    """Any command, as it is typed: for a bot that passes on what people say."""
    command = access.ledger.parse(body.line)
    command.dry_run |= body.dry_run
    return execute(access, command, response, key, seen)


@router.post("/run")
def run(access: AsGM, body: Script, key: Key = None) -> Answer:
    """The GM runs a script in one transaction."""
    return access.run(
        body.script, grammar.validated(Command, body.model_dump(exclude={"script"}) | {"key": key})
    )


def _route_for(model: type[Command]) -> Callable[..., Answer]:
    def route(access: SignedIn, body: Any, response: Response, key: Key = None, seen: Seen = None) -> Answer:
        return execute(access, grammar.validated(model, body.model_dump()), response, key, seen)

    # An amount is text, since it may be "3 stags", but a program will send a plain one as a number.
    lenient = ConfigDict(coerce_numbers_to_str=True, defer_build=False)
    body = type(f"{model.__name__}Command", (model,), {"model_config": lenient, "__doc__": model.__doc__})
    route.__annotations__["body"] = body
    return route


for _verb, _model in COMMANDS.items():
    if grammar.of_kind(_model, "pack"):
        continue  # a file is uploaded, by a route of its own
    router.add_api_route(
        f"/commands/{_verb.replace(' ', '/')}",
        _route_for(_model),
        methods=["POST"],
        name=_verb.replace("-", "_").replace(" ", "_"),
        description=f"{_model.__doc__}\n\n`ledger {_verb} {_model.usage}`",
        responses=PROPOSED,
    )
