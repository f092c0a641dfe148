"""One server on loopback, in a thread of this process, for the tests that reach a campaign through it."""

import threading

import pytest

from ledger.access import CampaignDirectory, SharedCampaign
from ledger.service import Ledger


class Loopback:
    def __init__(self, app, url):
        self.app, self.url, self.directory = app, url, None

    def hold(self, store):
        """Serves this store from now on."""
        self.release()
        self.directory = self.app.state.directory = CampaignDirectory(store)
        self.directory.url = self.url

    def release(self):
        if self.directory:
            self.directory.close()
        self.directory = None

    def invite(self, store, name="GM", *characters):
        with Ledger.open(store) as ledger:
            return SharedCampaign(ledger).invite(name, name == "GM", characters, self.url)


@pytest.fixture(scope="session")
def _loopback():
    import uvicorn

    from ledger.web.app import create_app
    from ledger.web.server import listen, site_of

    with listen("127.0.0.1", 0) as listener:
        app = create_app(None, site := site_of(listener, None))
        server = uvicorn.Server(
            uvicorn.Config(app, log_config=None, access_log=False, lifespan="off", ws="none")
        )
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        yield Loopback(app, site.url)
        server.should_exit = True
        thread.join()


@pytest.fixture
def loopback(_loopback):
    yield _loopback
    _loopback.release()
