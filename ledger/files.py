"""Reading a file that a user names: within a size, in whatever encoding it was saved."""

from pathlib import Path

from ledger.errors import Refusal

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_SAVED_BY_EDITORS = (*_UNICODE, "cp1252", "cp1251", "cp1253", "cp932", "cp949", "gb18030")


def read_bytes(path: Path, most: int) -> bytes:
    # A pipe or a device could be endless, or never answer.
    if not path.is_file():
        raise Refusal("no-file", f"There is no file at {path}.", "Check the name and the folder.")
    try:
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as problem:
        raise Refusal(
            "no-file", f"{path} cannot be read: {problem.strerror}.", "Check who may read it."
        ) from None
    if len(data) > most:
        raise Refusal("too-large", f"{path} is larger than the limit of {most:,} bytes.", "Split it up.")
    return data


def encoding_of(data: bytes, name: str) -> str:
    from chardet import detect

    guess = detect(data, max_bytes=len(data) + 1, include_encodings=_SAVED_BY_EDITORS, compat_names=False)
    if guess["encoding"] is None:
        raise Refusal("not-text", f"{name} is not text in a known encoding.", "Save it as UTF-8.")
    # A few accented letters fit every code page, and a faint guess among them would garble a name.
    return guess["encoding"] if guess["confidence"] >= 0.15 else "cp1252"


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    encoding = encoding or encoding_of(data or b" ", name)
    try:
        return data.decode(encoding).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeError:
        raise Refusal("not-text", f"{name} is not text in {encoding}.", "Save it as UTF-8.") from None
