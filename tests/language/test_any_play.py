"""Whatever is typed under a language 2 pack, it is refused or the books still hold."""

import random
from contextlib import suppress

import pytest

from ledger.errors import Misuse, Refusal
from ledger.rulebook.loading import load_pack
from ledger.service import Ledger
from ledger.views.spending.procedure import procedure_view
from tests.language.test_small_games import PACKS


def any_line(rng, ledger, script):
    pack, who = ledger.rules().pack, rng.choice([one.name for one in ledger.party().characters] or ["Ash"])
    rules, head = ledger.rules(), ledger.about().entries
    trait = rng.choice([*rules.traits, "science:runes"])
    holding = rng.choice(list(rules.holdings)) + rng.choice(["", f":{trait}"])
    pool, procedure = rng.choice(list(pack.pools)), rng.choice(list(pack.procedures))
    return rng.choice(
        [
            *rng.sample(script, 6),
            f"{rng.choice(['raise', 'refund', 'grant --note Why'])} {who} {trait}={rng.choice([1, 2, 14, 40])}",
            f"{rng.choice(['take', 'drop', 'refund', 'grant --note Why'])} {who} {holding}",
            f"{rng.choice(['award', 'lose', 'regain', 'spend'])} {who} 2 {pool}",
            f"{procedure} {who} {rng.choice(['', 'all', '1', trait, f'{trait} {holding}'])}",
            f"{rng.choice(['undo', 'undo', 'redo'])} {rng.randint(2, head + 1)} --cascade",
        ]
    )


@pytest.mark.parametrize("path", PACKS, ids=lambda path: path.stem)
@pytest.mark.parametrize("seed", range(2))
def test_the_books_hold_and_every_view_opens(path, seed, tmp_path):
    rng, address = random.Random(seed), str(tmp_path / "c.ledger")
    lines = path.with_suffix(".txt").read_text().splitlines()
    script = [line for line in lines if line and not line.startswith(("#", "!", "expect"))]
    with Ledger.start(address, "Any", load_pack(str(path))) as ledger:
        for step in range(120):
            with suppress(Refusal, Misuse):
                ledger.do(
                    script[step // 3]
                    if step % 3 == 0 and step < 3 * len(script)
                    else any_line(rng, ledger, script)
                )
        assert ledger.audit().problems == []
        sheets = [ledger.sheet(one.name) for one in ledger.party().characters]
        for sheet in sheets:
            ledger.options(sheet.name)
            for key, value in sheet.values.items():
                assert ledger.why(sheet.name, key).value == value
            for procedure in ledger.rules().pack.procedures:
                for pick in ledger.view(procedure_view, sheet.name, procedure).picks[:2]:
                    assert ledger.view(procedure_view, sheet.name, procedure, [pick.key]).pick == pick.key
    with Ledger.open(address) as reopened:
        assert [reopened.sheet(sheet.name) for sheet in sheets] == sheets
