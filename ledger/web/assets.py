"""The scripts, styles and fonts, at an address that changes when any of them does."""

import mimetypes
from hashlib import sha256
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).parent / "static"
_FILES = sorted(file for file in FOLDER.rglob("*") if file.is_file())
PREFIX = "/static/" + sha256(b"".join(file.read_bytes() for file in _FILES)).hexdigest()[:10]
STYLES = sorted((file.name for file in _FILES if file.suffix == ".css"), key=lambda name: name == "print.css")
FOREVER = "max-age=31536000, immutable"
# The system's own table may say otherwise, and a browser refuses a script of another type.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".png": "image/png",
}


class Assets(StaticFiles):
    def __init__(self, caching: str) -> None:
        super().__init__(directory=FOLDER)
        self.caching = caching
        for suffix, media_type in _TYPES.items():
            mimetypes.add_type(media_type, suffix)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = self.caching
        return response
