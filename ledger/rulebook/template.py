"""The file that `rules new` writes: everything in it is a comment until the GM makes it a rule."""

import json
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack

SHORT = 24  # a longer catalogue is shown by its first few members


def _toml(value: Any) -> str:
    if isinstance(value, dict):
        return (
            "{ " + ", ".join(f"{key} = {_toml(inner)}" for key, inner in value.items()) + " }"
            if value
            else "{}"
        )
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)


def _assignments(path: str, value: Any) -> Iterator[str]:
    """Dotted keys, so that any line can be uncommented alone."""
    if isinstance(value, dict) and "rows" in value:
        yield from (
            f"{path}.rows = [  # {', '.join(value['columns'])}",
            *(f"  {_toml(row)}," for row in value["rows"]),
            "]",
        )
    elif isinstance(value, dict) and path.endswith((".each", ".options")):
        shown = list(value) if len(value) <= SHORT else list(value)[:3]
        yield from (f"{path}.{key} = {_toml(value[key])}" for key in shown)
    elif isinstance(value, dict) and path == "items":
        for kind, family in value.items():
            yield from list(_assignments(f"items.{kind}.each", family.get("each", {})))[:1]
    else:
        yield f"{path} = {_toml(value)}"


def _prose(text: str) -> list[str]:
    return [f"## {line}" for line in textwrap.wrap(re.sub(r"[\x00-\x1f\x7f]", " ", text), 96)]


def _at(path: str, *forms: dict[str, Any]) -> Any:
    for part in forms:
        for key in path.split("."):
            part = part.get(key) if isinstance(part, dict) else None  # type: ignore[assignment]
        if part is not None:
            return part
    return None


def starting_file(pack: Pack, extends: str | None = None) -> str:
    rules = Rules(pack)
    forms = pack.model_dump(mode="json", exclude_defaults=True), pack.model_dump(mode="json", exclude_none=True)
    lines = _prose(f"House rules for {pack.title or pack.name}. To use a line, take away its # and change it.")
    lines += [*_prose("Then: ledger rules check FILE, and ledger rules adopt FILE --dry-run."), ""]
    lines.append(f"extends = {_toml(extends or pack.name)}")
    if pack.assumed:
        lines += [
            "",
            *_prose("ASSUMED VALUES. The rulebook leaves these out, so they are guesses: replace them."),
        ]
    for why, paths in rules.assumptions.items():
        stated = [(path, value) for path in paths if (value := _at(path, *forms)) is not None]
        lines += ["", *_prose(why), *(f"# {line}" for pair in stated for line in _assignments(*pair))]
        members = [path.rpartition(".")[2] for path in paths if ".each." in path]
        lines += [f"# remove = {_toml(members)}"] * (len(members) > 1)
    if settings := [
        f"# settings.{k} = {_toml(v)}"
        for k, v in forms[1]["settings"].items()
        if f"settings.{k}" not in pack.assumed
    ]:
        lines += ["", *_prose("SETTINGS"), *settings]
    *_, spare, other = ["old-name", "another", *rules.traits]
    family = rules.traits[other].family if other in rules.traits else None
    lines += ["", *_prose("ADDING, RENAMING AND REMOVING. A rename carries ranks and history over.")]
    if family and pack.traits[family].each is not None:
        parent = rules.traits[other].parent
        lines.append(f"# traits.{family}.each.sailing = {_toml({'parent': parent} if parent else {})}")
    lines += ["# pools.glory = {}", f'# rename.{other} = "new-name"', f'# remove = ["{spare}"]']
    return "\n".join(lines) + "\n"
