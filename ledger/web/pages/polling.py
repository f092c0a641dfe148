"""Each open page asks once a second what is new. A stream would hold one of a browser's few connections."""

from functools import lru_cache

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from ledger.access import MemberAccess, SharedCampaign
from ledger.views.roster import characters_in
from ledger.web.pages.dependencies import routes
from ledger.web.signin import current_access

router = routes()
MOST_READ = 200  # new entries, past which a page is simply drawn again


@lru_cache(maxsize=64)
def _touched(shared: SharedCampaign, since: str, revision: str) -> frozenset[int] | None:
    """The characters that have changed between two revisions; None if anything else may have."""
    (was, _, members), (head, _, members_now) = since.partition("."), revision.partition(".")
    if members != members_now or not (
        was.isascii() and was.isdecimal() and 0 < int(head) - int(was) <= MOST_READ
    ):
        return None
    return shared.ledger.view(characters_in, int(was) + 1, int(head))


def _unaffected(access: MemberAccess, shown: list[str], since: str, revision: str) -> bool:
    party = [int(who) for who in shown if who.isascii() and who.isdecimal()]
    touched = _touched(access.shared, since, revision)
    return touched is not None and access.readable(party) == party and touched.isdisjoint(party)


@router.get("/revision")
async def poll(request: Request, id: str) -> Response:
    """A page that `shows` only some characters is told when nothing `since` it was drawn bears on them."""
    access, revision = await current_access(request, id)
    response = Response(revision, media_type="text/plain")
    since, shown = (
        request.query_params.get("since", revision)[:40],
        request.query_params.get("shows", "")[:40].split(),
    )
    if shown and since != revision and await run_in_threadpool(_unaffected, access, shown, since, revision):
        response.headers["Ledger-Outcome"] = "unaffected"
    return response
