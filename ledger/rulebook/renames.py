"""What one pack's names have become in another. Both count their renames from the same base."""

from collections.abc import Container, Mapping


def carried_over(
    was: Mapping[str, str], now: Mapping[str, str], had: Container[str], has: Container[str]
) -> dict[str, str]:
    """`was` and `now` are the two packs' tables of renames, and `had` and `has` their names."""
    pairs = ((was.get(key, key), now.get(key, key)) for key in {**was, **now})
    return {old: new for old, new in pairs if old in had and new in has}


def ousted(names: Mapping[str, str], had: Container[str]) -> dict[str, str]:
    """What gives up its name to something else is gone, and must not be taken for its successor."""
    return {new: f"former-{new}" for new in names.values() if new in had and new not in names}
