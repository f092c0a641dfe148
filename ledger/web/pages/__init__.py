"""The pages. Each is drawn whole on the server; htmx fetches the panels and asks what is new."""

from ledger.web.pages import (
    commands,
    desk,
    files,
    history,
    house_rules,
    members,
    proposals,
    sheets,
    signin,
    timeline,
    why,
)

_MODULES = signin, sheets, why, commands, history, timeline, desk, members, proposals, house_rules, files
ROUTERS = [module.router for module in _MODULES]
