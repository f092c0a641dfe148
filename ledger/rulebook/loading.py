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
from ledger.rulebook.lifting import lifted
from ledger.rulebook.schema import Pack
from ledger.text import listed, slug

MAX_BYTES, MAX_FILES, MAX_EXTENDS = 500_000, 30, 8
MAX_NESTING, MAX_CHANGES = 12, 1000
_THE_RULE = "the rule"  # where a file would be named

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the packs inside the package; a checkout keeps them beside it.
BUNDLED = _PACKAGE / "rules" if (_PACKAGE / "rules").is_dir() else _PACKAGE.parent / "rules"


def bundled() -> list[str]:
    return sorted(path.parent.name for path in BUNDLED.glob("*/pack.toml"))


def earlier_editions(game: str = "*") -> dict[str, Path]:
    """The bundled packs as earlier releases stored them, each named as `GAME-VERSION`."""
    return {f"{path.parent.name}-{path.stem}": path for path in sorted(BUNDLED.glob(f"{game}/*.json"))}


def _edition(name: str) -> Pack | None:
    path = earlier_editions().get(name)
    return lifted(Pack.model_validate_json(path.read_bytes())) if path else None


def load_pack(name: str) -> Pack:
    """A bundled pack by name, or a GM's own file or folder. Refused with every problem that it has."""
    return _edition(name) or _Loader().checked(_locate(name, Path()), name)


def on_top_of(pack: Pack, layer: Raw) -> Pack:
    """The pack with one more house rule, given as a house file would state it."""
    loader = _Loader()
    loader.beneath, own = _raw(pack), loader.parse(layer, _THE_RULE)
    _, removals, labels = _instructions(own, _THE_RULE)
    whole, problems = loader.examined(loader.folded(_raw(pack), own, removals, labels, _THE_RULE), _THE_RULE)
    if problems or whole is None:
        lines = "".join(f"\n  {problem.key[:200]}: {problem.message}" for problem in problems)
        details = [problem._asdict() for problem in problems]
        raise Refusal(
            "bad-pack", f"That cannot be a house rule:{lines}", "Mend it and try again.", problems=details
        )
    return whole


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


def _raw(pack: Pack) -> Raw:
    return pack.model_dump(mode="json", exclude_defaults=True)


class _Loader:
    def __init__(self) -> None:
        self.layers: list[tuple[str, Raw]] = []  # each file, so that a problem can name its own
        self.problems: list[Problem] = []
        self.gone: dict[str, str] = {}  # what became of a name that a house file took away
        self.beneath: Raw = {}  # what the file at the top extends
        self.shared = MAX_BYTES

    def checked(self, source: Path | str, name: str) -> Pack:
        pack, problems = self.examined(self.resolve(source, name, 0), name)
        if problems or pack is None:
            raise refusal_for(name, problems)
        return pack

    def examined(self, whole: Raw, name: str) -> tuple[Pack | None, list[Problem]]:
        pack, misshapen = check_shape(whole, self.beneath)
        said = {problem.key for problem in self.problems}
        problems = self.problems + [problem for problem in misshapen if problem.key not in said]
        problems += problems_in(pack) if pack else []
        return pack, [self.placed(problem, name) for problem in problems]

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
        if missing and (cause := self.gone.get(slug(missing[1]))):
            return Problem(problem.key, f"{missing[0]}, since {cause}", file)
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
        if extends is not None and (edition := _edition(extends)):
            self.beneath = base = _raw(edition)
            own["based-on"] = edition.name
        elif extends is not None:
            mine, self.layers = self.layers[first:], self.layers[:first]
            parent = _parent(extends, source, name)
            self.beneath = base = self.resolve(parent, extends, depth + 1)
            self.layers += mine
            own["based-on"] = base["name"] if parent.parent == BUNDLED else base.get("based-on")
        elif removals or not own.keys() & {"pools", *FAMILIES}:
            lack = "there is nothing to remove" if removals else "the file has no traits or pools of its own"
            found.append(Problem("extends", f"is missing from the top of the file, and {lack}"))
        self.problems += [problem._replace(file=name) for problem in found]
        return self.folded(base, own, removals, labels, name)

    def folded(self, base: Raw, own: Raw, removals: list[str], labels: dict[str, str], name: str) -> Raw:
        before, found = by_name(base) if removals else {}, list[Problem]()
        whole = under_house_rules(base, own, removals if base else [], labels, found)
        self.gone |= dict.fromkeys(
            before.keys() - by_name(whole).keys() if before else (), f"{name} removes it"
        )
        self.gone |= {old: f"{name} renames it {slug(label)}" for old, label in labels.items()}
        self.problems += [problem._replace(file=name) for problem in found]
        return whole

    def read(self, source: Path | str, name: str) -> Raw:
        if isinstance(source, str):
            return self.parse(source, name)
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

    def parse(self, source: str | Raw, name: str) -> Raw:
        try:
            layer: Raw = _normalised(_from_toml(source) if isinstance(source, str) else source)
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
# Web pages and phones' keyboards put these where a space is meant, and TOML takes none of them.
_ODD_SPACES = dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ") | {
    0x200B: "",
    0xFEFF: "",
}


def _from_toml(text: str) -> Raw:
    if _ENDLESS_KEY.search(text):
        raise RecursionError
    return tomllib.loads(text if text.isascii() else text.translate(_ODD_SPACES))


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
    if own.get("language") == 1:  # a file is read in today's language; only a stored pack is lifted
        del own["language"]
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
