"""Packs outside any campaign: finding one, starting a house-rule file, and trying one with a script."""

from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.errors import Conflict, Refusal
from ledger.files import decode, read_bytes
from ledger.rulebook.changes.template import starting_file
from ledger.rulebook.loading import MAX_BYTES, bundled, load_pack
from ledger.rulebook.schema import Pack, file_schema
from ledger.service.ledger import Ledger
from ledger.service.scripts import MAX_SCRIPT_BYTES
from ledger.text import slug

__all__ = ["MAX_BYTES", "Pack", "bundled", "file_schema", "load_pack", "starting_file"]


def as_extended(base: str, file: Path) -> str:
    """A file names what it extends from its own folder, and may not look outside it."""
    folder, pack = file.resolve().parent, Path(base)
    if slug(base) in bundled() and not pack.suffix:
        return base
    if folder not in pack.resolve().parents:
        message = f"{file} can extend only a pack in its own folder."
        raise Refusal("bad-pack", message, f"Write it beside {pack}.")
    return pack.resolve().relative_to(folder).as_posix()


def write_new(file: Path, text: str) -> None:
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(text)
    except FileExistsError:
        raise Conflict("file-exists", f"{file} exists already.", "Name another file.") from None
    except OSError as problem:
        message = f"{file} cannot be written: {problem.strerror}."
        raise Refusal("no-file", message, "Name another file.") from None


def entries_played(pack: Pack, file: Path) -> int:
    """Plays a script in a scratch campaign."""
    script = decode(read_bytes(file, MAX_SCRIPT_BYTES), str(file))
    with (
        TemporaryDirectory() as scratch,
        Ledger.start(Path(scratch, "trial.ledger"), "Trial", pack, seed="trial") as ledger,
    ):
        return len(ledger.run(script, folder=file.parent).entries)
