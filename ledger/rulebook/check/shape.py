"""Keys that the pack language lacks, and values of the wrong kind."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import ValidationError

from ledger.rulebook.check.outline import Raw, found_at
from ledger.rulebook.check.problems import KINDS, MAX_PROBLEMS, STRAYED, Problem, no_such
from ledger.rulebook.schema import Pack, file_schema

Location = tuple[int | str, ...]

_MUST_BE = {"dict_type": KINDS[dict], "model_type": KINDS[dict], "tuple_type": KINDS[list]}
_MUST_BE |= {"string_type": KINDS[str], "int_type": KINDS[int], "bool_type": KINDS[bool]}
_MUST_BE |= {"bool_parsing": KINDS[bool], "string_pattern_mismatch": 'dice, such as "2d6"'}


def check_shape(raw: Raw, beneath: Raw) -> tuple[Pack | None, list[Problem]]:
    """The pack with each misshapen part cut, or as `beneath` has it, so that the rest can be checked."""
    problems: dict[str, Problem] = {}
    for _ in range(4):  # a cut may leave the part above it wanting
        try:
            return Pack.model_validate(raw), list(problems.values())
        except ValidationError as invalid:
            first_round, cuts = not problems, []
            for error in invalid.errors():
                parent, path = _find(raw, error["loc"])
                key = ".".join([*path, str(error["loc"][-1])] if error["type"] == "missing" else path)
                if first_round and key not in problems and len(problems) < MAX_PROBLEMS:
                    problems[key] = Problem(key, _misshapen(error))
                cuts.append(
                    (parent, path[-1] if path else "", found_at(beneath, *path) if first_round else None)
                )
            for parent, key, before in cuts:
                parent.pop(key, None)
                parent |= {key: before} if key and before is not None else {}
    return None, list(problems.values())


def _find(raw: Raw, location: Location) -> tuple[Raw, list[str]]:
    parent, path = raw, list[str]()
    here: Any = raw
    for part in location:
        if not isinstance(here, dict) or part not in here:
            break
        parent, here = here, here[part]
        path.append(str(part))
    return parent, path


def _misshapen(error: Mapping[str, Any]) -> str:
    kind, (*above, last) = error["type"], error["loc"]
    if kind == "extra_forbidden":
        strayed = above and last in _keys_at(()) and last not in ("name", "title", "about")
        return no_such("key", str(last), _keys_at(tuple(above))) + (STRAYED if strayed else "")
    if kind == "missing":
        return "is missing"
    if kind == "bool_type" and last == "bool":  # the first of the kinds that a formula or a cell may be
        quoted = f', as in "{error["input"]}"' if isinstance(error["input"], float) else ""
        return f"must be a whole number of at most 12 digits, true, false or text in quotes{quoted}"
    return (
        f"must be {_MUST_BE[kind]}" if kind in _MUST_BE else str(error["msg"]).replace("Input should", "must")
    )


@cache
def _schema() -> dict[str, Any]:
    return file_schema()


def _keys_at(location: Location) -> list[str]:
    def opened(node: dict[str, Any]) -> dict[str, Any]:
        options = [
            _schema()["$defs"][one["$ref"].split("/")[-1]] if "$ref" in one else one
            for one in node.get("anyOf", [node])
        ]
        return next((option for option in options if option.get("type") == "object"), {})

    node = _schema()
    for part in location:
        node = opened(node.get("properties", {}).get(part) or node.get("additionalProperties") or {})
    return list(node.get("properties", ()))
