"""The addresses that mean "this computer" to whoever uses them, and so are no use to another device."""

from urllib.parse import urlsplit


def is_this_computer(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
