"""Every route that the server has, found by asking it, with a request that fits each."""

import re
from typing import NamedTuple

from ledger.web import api, pages

FILLED = {
    "name": "Mira", "who": "Mira", "key": "points", "number": "8", "proposal": "1", "member": "Bo",
    "format": "md", "token": "nobodys", "call": "about.about", "item": "rope", "holding": "lame",
    "procedure": "burn",
}  # fmt: skip
QUERIES = {
    "plan": {"goal": "lore=2"},
    "expect": {"claim": "lore=0"},
    "diff": {"from": "1"},
    "log": {"all": "1"},
    "log.csv": {"all": "1"},
    "do": {"verb": "undo", "entries": "8", "preview": "1"},
}


class Route(NamedTuple):
    method: str
    path: str

    def __str__(self):
        return f"{self.method} {self.path}"

    def send(self, client, campaign, **filled):
        known = FILLED | {"id": campaign} | filled
        path = re.sub(r"{(\w+)(:path)?}", lambda found: str(known[found[1]]), self.path)
        return client.request(self.method, path, params=QUERIES.get(path.rpartition("/")[2]))


ROUTES = [
    Route(method, route.path)
    for router in (*api.ROUTERS, *pages.ROUTERS)
    for route in router.routes
    for method in route.methods
]
STREAM = Route("GET", "/api/campaigns/{id}/stream")  # it never ends, so it is tried on a real server
