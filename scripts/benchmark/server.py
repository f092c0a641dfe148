"""`ledger serve` on loopback, and a signed-in GM."""

import json
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from scripts.benchmark.campaigns import words_for
from scripts.benchmark.timing import LEDGER

API, PAGES = "/api/campaigns/{id}", "/c/{id}"
API_SHEET, SHEET_PAGE = (f"{API}/characters/{{who}}/sheet", f"{PAGES}/characters/{{who}}")


@dataclass
class Server:
    client: httpx.Client
    process: int
    words: dict[str, object]  # for the blanks in a route

    def path(self, route: str) -> str:
        return route.format(**self.words)

    def get(self, route: str) -> float:
        """Seconds."""
        return self.client.get(self.path(route)).raise_for_status().elapsed.total_seconds()

    def post(self, route: str, **body: object) -> httpx.Response:
        return self.client.post(self.path(route), json=body).raise_for_status()

    def award(self) -> httpx.Response:
        return self.post(f"{API}/commands", line=self.path("award {who} 1 {pool}"))

    def after_a_write(self, route: str) -> float:
        """Seconds, when no answer about that character is ready-made."""
        self.award()
        return self.get(route)

    def cpu(self) -> float:
        """Seconds used. The clock's number is what Linux's `clock_getcpuclockid` gives, which Python lacks."""
        return time.clock_gettime(~self.process << 3 | 2)


@contextmanager
def served(store: Path, who: str) -> Iterator[Server]:
    words, command = words_for(store, who), [LEDGER, "--store", store, "--json"]
    token = json.loads(subprocess.check_output([*command, "invite", "Bench", "--gm"]))["token"]
    with subprocess.Popen([*command, "serve", "--port", "0", "--rate", "0"], stdout=subprocess.PIPE) as server:
        try:
            url, headers = json.loads(server.stdout.readline())["url"], {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as client:
                campaign = client.get("/api/campaigns").raise_for_status().json()[0]["id"]
                yield Server(client, server.pid, {**words, "id": campaign})
        finally:
            server.terminate()
