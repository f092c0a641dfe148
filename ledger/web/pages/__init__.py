"""The pages. Each is drawn whole on the server; htmx fetches the panels and asks what is new."""

from ledger.web.pages import acting, creation, desk, entrance, files, history, sheets, timeline

ROUTERS = [module.router for module in (entrance, sheets, creation, acting, history, timeline, desk, files)]
