"""Finding a pack, and folding a house file into what it extends."""

import tomllib
from pathlib import Path
from typing import Any

from ledger.errors import Refusal
from ledger.rulebook.checking import Problem, check_shape, problems_in, refusal_for
from ledger.rulebook.files import decode, read_bytes
from ledger.rulebook.house import merged, normalised, removed, renamed
from ledger.rulebook.keys import listed, slug, unknown
from ledger.rulebook.schema import Pack

MAX_BYTES, MAX_FILES, MAX_EXTENDS = 500_000, 30, 8

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the packs inside the package; a checkout keeps them beside it.
BUNDLED = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"

Raw = dict[str, Any]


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
    if folder is not None and ((folder / name).is_file() or (folder / name / "pack.toml").is_file()):
        return folder / name
    if folder is not None and name.lower().endswith(".toml"):
        raise Refusal("no-file", f"There is no file at {folder / name}.", "Check the name and the folder.")
    raise unknown("pack", name, bundled(), f"Name a .toml file, or {listed(bundled(), 'or')}.")


class _Loader:
    def __init__(self) -> None:
        self.layers: list[tuple[str, Raw]] = []  # each file, so that a problem can name its own
        self.problems: list[Problem] = []

    def checked(self, source: Path | str, name: str) -> Pack:
        pack, misshapen = check_shape(self.resolve(source, name, 0))
        problems = self.problems + misshapen + (problems_in(pack) if pack else [])
        if problems or pack is None:
            raise refusal_for(name, [p._replace(file=p.file or self.file_of(p.key, name)) for p in problems])
        return pack

    def file_of(self, key: str, otherwise: str) -> str:
        def depth(layer: Any) -> int:
            for found, part in enumerate(key.split(".")):
                if not isinstance(layer, dict) or part not in layer:
                    return found
                layer = layer[part]
            return len(key)

        return max(reversed(self.layers), key=lambda layer: depth(layer[1]), default=(otherwise,))[0]

    def resolve(self, source: Path | str, name: str, depth: int) -> Raw:
        if depth > MAX_EXTENDS:
            message = f"{name} extends itself, or more than {MAX_EXTENDS} packs in a row."
            raise Refusal("bad-pack", message, "Check each file's extends line.")
        if isinstance(source, Path) and source.name == "pack.toml":
            source = source.parent
        first = len(self.layers)
        own = self.read(source, name)
        own.setdefault("name", slug(source.resolve().stem if isinstance(source, Path) else Path(name).stem))
        extends, removals = own.pop("extends", None), own.pop("remove", [])
        renames = own.pop("rename", {})
        if not isinstance(extends, str | None) or not _all_text(removals, list) or not _all_text(renames, dict):
            message = f'In {name}, extends is a name, remove a list of names, and [rename] holds old = "new".'
            raise Refusal("bad-pack", message, "ledger rules new")
        if extends is None:
            if removals or renames:
                self.problems.append(
                    Problem("extends", "is missing, so there is nothing to rename or remove", name)
                )
            return own
        mine, self.layers = self.layers[first:], self.layers[:first]
        base = self.resolve(self.parent(extends, source, name), extends, depth + 1)
        self.layers += mine
        found: list[Problem] = []
        base = renamed(removed(base, removals, found), renames, found)
        whole = merged(base, own, found) | {"based-on": base.get("based-on", base["name"])}
        self.problems += [problem._replace(file=name) for problem in found]
        return whole

    def parent(self, extends: str, source: Path | str, name: str) -> Path:
        """Packs come from strangers, so one may reach only bundled packs and TOML in its own folder."""
        folder = None if isinstance(source, str) else source.resolve().parent
        inside = folder and (folder / extends).resolve().is_relative_to(folder)
        if folder and not (inside and (extends.lower().endswith(".toml") or "." not in extends)):
            message = f"{name} may extend only a bundled pack, or a .toml file in its own folder."
            raise Refusal("bad-pack", message, "Copy the other pack beside it.")
        return _locate(extends, folder)

    def read(self, source: Path | str, name: str) -> Raw:
        if isinstance(source, str):
            return self.parse(source.removeprefix("\ufeff"), name)
        files = [source]
        if source.is_dir():
            files = sorted(source.glob("*.toml"), key=lambda file: (file.name != "pack.toml", file.name))
            if len(files) > MAX_FILES or any(
                file.is_symlink() for file in files if BUNDLED not in file.parents
            ):
                message = f"A pack's folder holds at most {MAX_FILES} .toml files, and no links."
                raise Refusal("bad-pack", message, "Keep the pack in a folder of its own.")
        whole: Raw = {}
        room = MAX_BYTES
        for file in files:
            data = read_bytes(file, room)
            room -= len(data)
            ours = BUNDLED in file.parents
            shown = f"{file.parent.name}/{file.name}" if ours else str(file)
            whole = merged(whole, self.parse(data.decode() if ours else decode(data, shown), shown), None)
        return whole

    def parse(self, text: str, name: str) -> Raw:
        try:
            # tomllib takes quadratic time over a key of thousands of dotted parts.
            if any(line.count(".") > 200 for line in text.splitlines()):
                raise RecursionError
            layer: Raw = normalised(tomllib.loads(text))
        except RecursionError:
            raise Refusal("bad-pack", f"{name} nests too deeply to be a pack.", "ledger rules new") from None
        except ValueError as problem:
            raise Refusal("bad-pack", f"{name} is not valid TOML: {problem}.", "ledger rules new") from None
        self.layers.append((name, layer))
        return layer


def _all_text(given: Any, shape: type) -> bool:
    items = given.values() if isinstance(given, dict) else given
    return isinstance(given, shape) and all(isinstance(item, str) for item in items)
