"""A sheet's portrait. A picture that comes in is the request's whole body."""

from base64 import b64decode
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from ledger.access import Answer, MemberAccess
from ledger.commands import grammar, pictures
from ledger.commands.verbs.portrait import Portrait
from ledger.views.sheets.portrait import portrait
from ledger.web.api.commands import PROPOSED, execute
from ledger.web.api.routing import CHARACTER, LARGEST, Key, Who, gives_a_file, routes, takes_a_file
from ledger.web.signin import SignedIn

router = routes("Portraits")
_PATH = f"{CHARACTER}/portrait"
Version = Annotated[
    int | None, Query(ge=1, le=LARGEST, description="The sheet's `portrait`, to be cached for good.")
]


def picture_response(request: Request, access: MemberAccess, who: str, version: int | None) -> Response:
    """An entry never changes, so a picture asked for by its entry's number need never be asked for again."""
    picture = access.ledger.view(portrait, who, version)
    caching = "private, max-age=31536000, immutable" if version else "private, no-cache"
    headers = {"Cache-Control": caching, "ETag": f'"{picture.number}"'}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(b64decode(picture.image), media_type="image/jpeg", headers=headers)


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > pictures.MAX_BYTES:
            raise pictures.too_large()
    return bytes(body)


def _answered(access: MemberAccess, response: Response, **fields: object) -> Answer:
    return execute(access, grammar.validated(Portrait, fields), response)


@router.get(_PATH, **gives_a_file("image/jpeg"))
def get_portrait(request: Request, access: SignedIn, name: Who, v: Version = None) -> Response:
    """The portrait, as a JPEG of at most 400 pixels a side."""
    return picture_response(request, access, name, v)


@router.put(_PATH, responses=PROPOSED, openapi_extra=takes_a_file("image/*"))
def put_portrait(
    access: SignedIn, name: Who, image: Annotated[bytes, Depends(_body)], response: Response, key: Key = None
) -> Answer:
    """Give the sheet a portrait, from a JPEG, PNG, WebP or GIF of up to 20 MB."""
    return _answered(access, response, who=name, image=image, key=key)


@router.delete(_PATH, responses=PROPOSED)
def delete_portrait(access: SignedIn, name: Who, response: Response, key: Key = None) -> Answer:
    """Take the portrait away."""
    return _answered(access, response, who=name, remove=True, key=key)
