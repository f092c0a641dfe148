"""Reading a file that a user names: within a size, in whatever encoding it was saved."""

from pathlib import Path

from ledger.errors import Refusal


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


def decode(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes

    # Short files fit many rare code pages by chance, so the guess is among those that editors save.
    likely = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
    best = from_bytes(data, cp_isolation=likely, threshold=1.0, preemptive_behaviour=False).best()
    if best is None:
        raise Refusal("not-text", f"{name} is not text in a known encoding.", "Save it as UTF-8.")
    return str(best).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
