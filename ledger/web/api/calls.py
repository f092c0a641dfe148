"""The route that `ledger --store https://…` and `Ledger.open` use. It changes from release to release."""

from collections.abc import AsyncIterator
from tempfile import SpooledTemporaryFile
from typing import Annotated, BinaryIO, cast

from fastapi import Depends, Header, Request, Response
from fastapi.responses import StreamingResponse

from ledger.errors import StoreError
from ledger.remote import wire
from ledger.remote.answering import answer, is_view
from ledger.web.api.routing import charge_for_a_search, routes
from ledger.web.guards import MAX_BODY, TooLarge
from ledger.web.signin import SignedIn, directory_of

router = routes("The command line")
_WHOLE_HISTORY = ("greeting.verify", "transfers.export", "transfers.fork")


async def _body(request: Request, access: SignedIn) -> AsyncIterator[BinaryIO]:
    """Only a GM sends files."""
    with SpooledTemporaryFile(MAX_BODY) as file:
        async for chunk in request.stream():
            file.write(chunk)
            if file.tell() > MAX_BODY and not access.gm:
                raise TooLarge(MAX_BODY)
        yield cast(BinaryIO, file)


@router.post("/calls/{call}", include_in_schema=False)
def call(
    request: Request,
    access: SignedIn,
    call: str,
    body: Annotated[BinaryIO, Depends(_body)],
    ledger_release: Annotated[str, Header()],
) -> Response:
    if ledger_release != wire.release():
        message = f"The server runs Campaign Ledger {wire.release()}, and this is {ledger_release[:40]}."
        raise StoreError("other-version", message, "Upgrade whichever is older.")
    if is_view(call) or call in _WHOLE_HISTORY:
        charge_for_a_search(request, access)
    return StreamingResponse(answer(call, access, directory_of(request), body), media_type=wire.MEDIA_TYPE)
