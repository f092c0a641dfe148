"""The pages. Each is drawn whole on the server; htmx fetches the panels and asks what is new."""

from ledger.web.pages import commands, creation, desk, files, history, sheets, signin, timeline

ROUTERS = [module.router for module in (signin, sheets, creation, commands, history, timeline, desk, files)]
