"""Which tool wrote a file. One that has no reader is refused by name, never guessed at."""

import re
from pathlib import PurePath
from typing import Any

from ledger.errors import Refusal
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.tools import gcs, starwarsffg, wfrp4e
from ledger.exchange.tools.history import part_of, text_in

SHEET_SYSTEMS = ("chroniclesystem", "sifrp", "fvttchroniclesystem")  # of Foundry, read as whole sheets
_LOG_SYSTEMS = {"starwarsffg": starwarsffg.read, "wfrp4e": wfrp4e.read}
_BY_ENDING = {
    ".chum5lz": "Chummer, in its compressed form",
    ".por": "Hero Lab",
    ".pcg": "PCGen",
    ".gca4": "GURPS Character Assistant",
    ".gca5": "GURPS Character Assistant",
    ".dnd5e": "Aurora",
    ".orcbrew": "Dungeon Master's Vault",
    ".rptok": "MapTool",
    ".hdc": "Hero Designer",
    ".numbers": "Apple Numbers",
}
_BY_START = {
    r"<document[^>]*Hero Lab": "Hero Lab",
    r"<root [^>]*(CoreRPG|dataversion|release=)": "Fantasy Grounds",
    r"\APCGVERSION": "PCGen",
    r"<character[^>]*>\s*<(created_date|profile)>": "GCS, in its old XML form",
    r"urn:schemas-microsoft-com:office:spreadsheet": "Excel, in its 2003 XML form",
}
_BY_KEYS: dict[str, list[tuple[str, ...]]] = {
    "Pathbuilder": [("build", "ancestry")],
    "D&D Beyond": [("data", "baseHitPoints"), ("baseHitPoints",), ("character", "baseHitPoints")],
    "Roll20": [("attribs",), ("character", "attribs")],
    "Optolith": [("clientVersion",)],
    "COMP/CON": [("mechs",), ("data", "mechs")],
    "Hero Lab": [("portfolio", "charId")],
}


def _no_reader(tool: str, source: str = "It") -> Refusal:
    hint = "Copy its log into a spreadsheet, or its sheet into a text file, and import that."
    return Refusal("no-reader", f"{source} is from {tool}, and there is no reader for such files.", hint)


def refuse_unread(start: str, source: str) -> None:
    by_start = (tool for pattern, tool in _BY_START.items() if re.search(pattern, start))
    if tool := _BY_ENDING.get(PurePath(source).suffix.lower()) or next(by_start, None):
        raise _no_reader(tool, source)


def is_xml(start: str) -> bool:
    """A stat block may be HTML."""
    return bool(re.match(r"<(\?xml|character\b|!DOCTYPE)", start)) and "<html" not in start.lower()


def log_in(node: dict[str, Any]) -> Tab | None:
    """The log in a JSON file, or None for a sheet."""
    if gcs.is_sheet(node):
        return gcs.read(node)
    system = _foundry_system(node)
    if system in _LOG_SYSTEMS:
        return _LOG_SYSTEMS[system](node)
    if system and system not in SHEET_SYSTEMS:
        raise _no_reader(f"Foundry's {system[:40]} system")
    for tool, paths in _BY_KEYS.items() if not system else ():
        if any(part_of(node, *path) is not None for path in paths):
            raise _no_reader(tool)
    return None


def _foundry_system(node: dict[str, Any]) -> str:
    stated = part_of(node, "_stats", "systemId") or part_of(node, "flags", "exportSource", "system")
    stated = stated or part_of(node, "_stats", "exportSource", "systemId")
    if stated:
        return text_in(stated)
    if part_of(node, "flags", "starwarsffg") is not None:
        return "starwarsffg"
    return "wfrp4e" if part_of(node.get("system", node.get("data")), "details", "experience", "log") else ""
