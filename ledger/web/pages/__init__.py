"""The pages. Each is drawn whole on the server; static/ledger.js fetches panels and posts forms."""

from importlib import import_module
from pkgutil import iter_modules

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
ROUTERS = [module.router for module in _MODULES if hasattr(module, "router")]
