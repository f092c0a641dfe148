"""Dice that cannot be fished for: the same seed and purpose always show the same faces."""

import hashlib
import re

from ledger.errors import Refusal

MAX_DICE, MAX_SIDES = 200, 1000


def notation(text: str) -> tuple[int, int]:
    """`2d6` is two dice of six sides."""
    count, sides = text.split("d")
    return int(count), int(sides)


def throw(seed: str, purpose: str, count: int, sides: int, again: int = 0) -> tuple[int, ...]:
    """Each die has its own hash, so a throw of three dice begins with the throw of two."""

    def face(which: str) -> int:
        digest = hashlib.blake2b(f"{purpose}/{which}".encode(), key=seed.encode()[:64], digest_size=16)
        return int.from_bytes(digest.digest()) % sides + 1

    first = [face(str(die)) for die in range(count)]
    return tuple(shown if shown > again else face(f"{die}/again") for die, shown in enumerate(first))


def parse_faces(text: str) -> list[int]:
    words = re.split(r"[\s,;]+", text.strip(" ,;"))
    if len(words) > MAX_DICE or not all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
        raise Refusal("bad-dice", f'"{text[:60]}" is not a list of faces.', "Write them as in 3,4,6.")
    return [int(word) for word in words]


def sums(faces: tuple[int, ...], times: int, drop: int, plus: int) -> tuple[int, ...]:
    """The result of each of `times` throws, less its lowest `drop` dice."""
    each = len(faces) // times
    return tuple(max(0, sum(sorted(faces[i * each : (i + 1) * each])[drop:]) + plus) for i in range(times))
