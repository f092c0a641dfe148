"""The pages and the API, put together."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import DEFAULT_EXCLUDED_CONTENT_TYPES, GZipMiddleware

from ledger.access import CampaignDirectory
from ledger.errors import LedgerError
from ledger.web import api, assets, pages
from ledger.web.change_watcher import ChangeWatcher
from ledger.web.guards import Guards, Site
from ledger.web.once import Once
from ledger.web.onlookers import Onlookers
from ledger.web.page_cache import PageCache
from ledger.web.pages import polling
from ledger.web.rate_limit import RateLimiter
from ledger.web.refusals import refused

ABOUT = """Every command and query of the command line, with the same JSON.

A write answers 200 with its entries, or 202 with a proposal where it needs the GM.
A refusal is a 4xx whose `error` names its rule."""
# Compressing a sheet would cost a program more time than fetching it does.
_NOT_COMPRESSED = *DEFAULT_EXCLUDED_CONTENT_TYPES, "application/json"


def create_app(directory: CampaignDirectory, site: Site, rate: int = 0) -> FastAPI:
    app = FastAPI(
        title="Campaign Ledger",
        version=version("campaign-ledger"),
        description=ABOUT,
        docs_url=None,  # those pages load their scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    for problem in (LedgerError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(problem, refused)
    app.state.directory, app.state.site, app.state.rate_limiter = directory, site, RateLimiter(rate)
    app.state.watcher, app.state.sheets = ChangeWatcher(), {}
    # The last to be added is the first to see a request.
    app.add_middleware(Onlookers)
    app.add_middleware(GZipMiddleware, compresslevel=4, exclude_content_types=_NOT_COMPRESSED)
    app.add_middleware(PageCache)
    app.add_middleware(Once)
    app.add_middleware(Guards, site=site)
    app.include_router(polling.router, include_in_schema=False)  # first, as it is asked for most
    for router in api.ROUTERS:
        app.include_router(router)
    for router in (router for router in pages.ROUTERS if router is not polling.router):
        app.include_router(router, include_in_schema=False)
    app.mount(assets.PREFIX, assets.Assets(assets.FOREVER))
    app.mount("/static", assets.Assets("no-cache"))
    return app
