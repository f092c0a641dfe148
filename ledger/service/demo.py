"""A played campaign to look at, made by each pack's own script of ordinary commands."""

from pathlib import Path
from typing import NamedTuple

from ledger.commands import grammar
from ledger.errors import Conflict, unknown
from ledger.rulebook.loading import BUNDLED, bundled
from ledger.service.ledger import Ledger

KEY = "demo"  # marks a campaign as ours, so that a second run finds it and no other is ever touched


class Demo(NamedTuple):
    """The script's opening comments say what to show: `# name:`, `# show: WHO KEY` and `# try:`."""

    pack: str
    name: str
    who: str
    key: str
    tries: list[str]
    script: str


def demos() -> list[str]:
    return [pack for pack in bundled() if (BUNDLED / pack / "demo.txt").is_file()]


def _script(pack: str) -> str:
    return (BUNDLED / pack / "demo.txt").read_text(encoding="utf-8")


def demo_of(pack: str | None) -> Demo:
    """With no pack, the demo whose script says `# default: yes`."""
    pack = pack.lower() if pack else next(one for one in demos() if "\n# default: yes\n" in _script(one))
    if pack not in demos():
        raise unknown("demo", pack, demos())
    script = _script(pack)
    said: dict[str, list[str]] = {}
    for line in script.splitlines():
        field, _, text = line.removeprefix("# ").partition(": ")
        said.setdefault(field, []).append(text)
    who, key = grammar.split(said["show"][0])
    return Demo(pack, said["name"][0], who, key, said["try"], script)


def play(demo: Demo, address: str | Path) -> Ledger:
    try:
        ledger = Ledger.start(address, demo.name, demo.pack, key=KEY)
    except Conflict as taken:
        ledger = Ledger.open(address, demo.name if str(address).startswith("postgres") else None)
        with ledger.repository.reading():
            first = ledger.repository.journal.own[0]
        if first.key != KEY or ledger.about().name != demo.name:  # otherwise it is an earlier release's demo
            ledger.close()
            raise taken from None
    try:
        with ledger.together():
            if ledger.about().entries == 1:
                ledger.run(demo.script)
    except BaseException:
        ledger.close()
        raise
    return ledger
