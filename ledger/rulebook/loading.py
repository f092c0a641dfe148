"""Finding a pack, and folding a house file into what it extends."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from ledger.errors import Refusal, unknown
from ledger.files import decode, read_bytes
from ledger.hints import suggest
from ledger.rulebook.check.outline import FAMILIES, Raw, by_name, place_of
from ledger.rulebook.check.pack import problems_in, refusal_for
from ledger.rulebook.check.problems import Problem
from ledger.rulebook.check.shape import check_shape
from ledger.rulebook.house.merge import merged, under_house_rules
from ledger.rulebook.schema import Pack
from ledger.text import listed, slug

MAX_BYTES, MAX_FILES, MAX_EXTENDS = 500_000, 30, 8
MAX_NESTING, MAX_CHANGES = 12, 1000

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the packs inside the package; a checkout keeps them beside it.
BUNDLED = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"


def bundled() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob("*/pack.toml"))


def load_pack(name: str) -> Pack:
    """A bundled pack by name, or a GM's own file or folder. Refused with every problem that it has."""
    return _Loader().checked(_locate(name, Path()), name)


def load_text(text: str, name: str) -> Pack:
    """A pack that arrived without a file, which may extend only bundled packs."""
    if len(text) > MAX_BYTES:
        raise Refusal("too-large", f"{name} is larger than the limit of {MAX_BYTES:,} bytes.", "Shorten it.")
    return _Loader().checked(text, name)


def _locate(name: str, folder: Path | None) -> Path:
    if slug(name) in bundled() and not any(mark in name for mark in "./\\"):
        return BUNDLED / slug(name)
    if not name.isprintable() or max(map(len, name.encode().split(b"/"))) > 255 or len(name) > 1000:
        folder = None  # no file has such a name
    if folder is not None and ((folder / name).is_file() or (folder / name / "pack.toml").is_file()):
        return folder / name
    if folder is not None and name.lower().endswith(".toml"):
        raise Refusal("no-file", f"There is no file at {folder / name}.", "Check the name and the folder.")
    raise unknown("pack", name, bundled(), f"Name a .toml file, or {listed(bundled(), 'or')}.")


class _Loader:
    def __init__(self) -> None:
        self.layers: list[tuple[str, Raw]] = []  # each file, so that a problem can name its own
        self.problems: list[Problem] = []
        self.gone: dict[str, str] = {}  # what became of a name that a house file took away
        self.beneath: Raw = {}  # what the file at the top extends
        self.shared = MAX_BYTES

    def checked(self, source: Path | str, name: str) -> Pack:
        pack, misshapen = check_shape(self.resolve(source, name, 0), self.beneath)
        said = {problem.key for problem in self.problems}
        problems = self.problems + [problem for problem in misshapen if problem.key not in said]
        problems += problems_in(pack) if pack else []
        if problems or pack is None:
            raise refusal_for(name, [self.placed(problem, name) for problem in problems])
        return pack

    def placed(self, problem: Problem, otherwise: str) -> Problem:
        """With the file that says most of its key, and the house rule that caused it."""

        def depth(layer: Any) -> int:
            for found, part in enumerate(problem.key.split(".")):
                if not isinstance(layer, dict) or part not in layer:
                    return found
                layer = layer[part]
            return len(problem.key)

        if problem.file:
            return problem
        file = max(reversed(self.layers), key=lambda layer: depth(layer[1]), default=(otherwise,))[0]
        missing = re.match(r'there is no [^"]+ "([^"]+)"', problem.message)
        if missing and (fate := self.gone.get(slug(missing[1]))):
            return Problem(problem.key, f"{missing[0]}, since {fate}", file)
        return problem._replace(file=file)

    def resolve(self, source: Path | str, name: str, depth: int) -> Raw:
        if depth > MAX_EXTENDS:
            message = f"{name} extends itself, or more than {MAX_EXTENDS} packs in a row."
            raise Refusal("bad-pack", message, "Check each file's extends line.")
        if isinstance(source, Path) and source.name == "pack.toml":
            source = source.parent
        first = len(self.layers)
        own = self.read(source, name)
        own.setdefault("name", slug(source.resolve().stem if isinstance(source, Path) else Path(name).stem))
        extends, removals, labels = _instructions(own, name)
        base, found = Raw(), list[Problem]()
        if extends is not None:
            mine, self.layers = self.layers[first:], self.layers[:first]
            parent = _parent(extends, source, name)
            self.beneath = base = self.resolve(parent, extends, depth + 1)
            self.layers += mine
            own["based-on"] = base["name"] if parent.parent == BUNDLED else base.get("based-on")
        elif removals or not own.keys() & {"pools", *FAMILIES}:
            lack = "there is nothing to remove" if removals else "the file has no traits or pools of its own"
            found.append(Problem("extends", f"is missing from the top of the file, and {lack}"))
        before = by_name(base) if removals else {}
        whole = under_house_rules(base, own, removals if base else [], labels, found)
        self.gone |= dict.fromkeys(
            before.keys() - by_name(whole).keys() if before else (), f"{name} removes it"
        )
        self.gone |= {old: f"{name} renames it {slug(label)}" for old, label in labels.items()}
        self.problems += [problem._replace(file=name) for problem in found]
        return whole

    def read(self, source: Path | str, name: str) -> Raw:
        if isinstance(source, str):
            return self.parse(source.removeprefix("\ufeff"), name)
        files, ours = [source], source.parent == BUNDLED
        if source.is_dir():
            files = sorted(source.glob("*.toml"), key=lambda file: (file.name != "pack.toml", file.name))
            if len(files) > MAX_FILES or (not ours and any(file.is_symlink() for file in files)):
                message = f"A pack's folder holds at most {MAX_FILES} .toml files, and no links."
                raise Refusal("bad-pack", message, "Keep the pack in a folder of its own.")
        whole: Raw = {}
        for file in files:
            data = read_bytes(file, MAX_BYTES)
            self.shared -= 0 if ours else len(data)
            if self.shared < 0:
                message = f"With {file}, the pack's files pass the limit of {MAX_BYTES:,} bytes."
                raise Refusal("too-large", message, "Shorten them.")
            shown = f"{file.parent.name}/{file.name}" if ours else str(file)
            whole = merged(whole, self.parse(data.decode() if ours else decode(data, shown), shown))
        return whole

    def parse(self, text: str, name: str) -> Raw:
        try:
            if _ENDLESS_KEY.search(text):
                raise RecursionError
            layer: Raw = _normalised(tomllib.loads(text))
        except RecursionError:
            raise Refusal(
                "bad-pack", f"{name} nests too deeply to be a pack.", suggest("rules", "new")
            ) from None
        except ValueError as problem:
            hint = "Look at that line: text goes in straight quotes, and a key is given once."
            raise Refusal("bad-pack", f"{name} is not valid TOML: {str(problem)[:200]}.", hint) from None
        self.layers.append((name, layer))
        return layer


# tomllib takes quadratic time over a key of thousands of dotted parts.
_ENDLESS_KEY = re.compile(r"^(?:[^.\n]*+\.){300}", re.MULTILINE)


def _normalised(raw: Any, depth: int = 0, paths: bool = False) -> Any:
    """Keys ignore letter case, and take spaces, hyphens and underscores alike."""
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(raw, list):
        return [_normalised(item, depth + 1) for item in raw]
    if isinstance(raw, int) and abs(raw) >= 2**63:
        raise ValueError("a number has more digits than TOML allows")
    if not isinstance(raw, dict):
        return raw
    keys = [".".join(place_of(key)) if paths else slug(key) for key in raw]
    if len(set(keys)) < len(keys):
        raise ValueError(f'"{Counter(keys).most_common(1)[0][0]}" is given twice, in two spellings')
    return {
        key: _normalised(value, depth + 1, (depth, key) == (0, "assumed"))
        for key, value in zip(keys, raw.values(), strict=True)
    }


def _instructions(own: Raw, name: str) -> tuple[str | None, list[str], dict[str, str]]:
    """Takes out what a file says about the pack beneath it."""
    extends, removals, labels = own.pop("extends", None), own.pop("remove", []), own.pop("rename", {})
    own.pop("based-on", None)
    if not isinstance(extends, str | None) or not _all_text(removals, list) or not _all_text(labels, dict):
        message = f'In {name}, extends is a name, remove a list of names, and [rename] holds old = "new".'
        raise Refusal("bad-pack", message, suggest("rules", "new"))
    if max(len(removals), len(labels)) > MAX_CHANGES:
        message = f"{name} may rename at most {MAX_CHANGES:,} things, and remove as many."
        raise Refusal("too-large", message, "Write a pack of your own instead.")
    return extends, removals, labels


def _all_text(given: Any, shape: type) -> bool:
    items = given.values() if isinstance(given, dict) else given
    return isinstance(given, shape) and all(isinstance(item, str) for item in items)


def _parent(extends: str, source: Path | str, name: str) -> Path:
    """Packs come from strangers, so one may reach only bundled packs and TOML in its own folder."""
    folder = None if isinstance(source, str) else source.resolve().parent
    refusal = Refusal(
        "bad-pack",
        f"{name} may extend only a bundled pack, or a .toml file in its own folder.",
        "Copy the other pack beside it.",
    )
    if Path(extends).is_absolute() or ".." in re.split(r"[/\\]", extends):
        raise refusal
    found = _locate(extends, folder)
    a_pack = found.is_dir() or found.resolve().suffix.lower() == ".toml"
    if folder and found != BUNDLED / slug(extends) and not (a_pack and folder in found.resolve().parents):
        raise refusal
    return found
