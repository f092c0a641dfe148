"""The JSON API, described at /openapi.json."""

from ledger.web.api import calls, campaigns, commands, files, forks, members, portraits, queries, sheets, stream

ROUTERS = [
    module.router
    for module in (portraits, sheets, campaigns, queries, commands, stream, members, files, forks, calls)
]
