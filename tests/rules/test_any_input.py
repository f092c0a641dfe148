"""Seeded fuzzing: whatever a pack, a formula or a list of dice says, it is used or it is refused."""

import copy
import random
from contextlib import suppress

import pytest
import tomli_w

from ledger.domain.sheet import Sheet
from ledger.errors import Misuse, Refusal
from ledger.rulebook import dice
from ledger.rulebook.changes.template import starting_file
from ledger.rulebook.formulas import FormulaError
from ledger.rulebook.loading import load_pack, load_text
from ledger.rulebook.reference import topics
from ledger.rulebook.rules import Rules
from ledger.service.demo import demo_of
from ledger.views.spending import creation
from tests.stores import pack_named

ODD = [0, 1, -1, 7, 10**12, 2.5, True, False, "", " ", "x", "1/0", "{", "{x}", "rank", "next", "[1]", "'a'"]
ODD += [[], {}, [[]], [1], ["x"], {"x": 1}, {"": {}}, {"formula": 1}, "1d6", "3+", "this", "pick", "choice"]


@pytest.fixture
def rounds(request):
    return 30 if request.config.getoption("--long") else 1


def spots(part):
    for key, inner in part.items() if isinstance(part, dict) else enumerate(part):
        yield part, key
        if isinstance(inner, dict | list):
            yield from spots(inner)


def mutant(rng, game):
    """A pack with a few parts lost, moved or spoilt: whole, or as a house file on the game."""
    raw = pack_named(game).model_dump(mode="json", exclude_defaults=True, exclude={"assumed"})
    everywhere = list(spots(raw))
    names = [key for _, key in everywhere if isinstance(key, str)]
    for part, key in rng.sample(everywhere, rng.randint(1, 2)):
        other, other_key = rng.choice(everywhere)
        with suppress(LookupError):
            match rng.randrange(5):
                case 0:
                    del part[key]
                case 1:
                    part[key] = copy.deepcopy(other[other_key])
                case 2 if isinstance(part, dict):
                    part[rng.choice(names)] = part.pop(key)
                case _:
                    part[key] = copy.deepcopy(rng.choice([*ODD, *rng.sample(names, 5)]))
    if rng.random() < 0.5:
        raw = dict(rng.sample(list(raw.items()), 3)) | {"extends": game}
        raw["remove"] = rng.sample(names, rng.randint(0, 1))
        raw["rename"] = {old: rng.choice(["fresh", *names[:9]]) for old in rng.sample(names, rng.randint(0, 1))}
    return tomli_w.dumps(raw)


def play(ledger, script):
    for line in script.splitlines():
        with suppress(Refusal, Misuse):
            ledger.do(line)
    for who in ledger.about().characters[:2]:
        sheet, character = ledger.sheet(who), ledger.character(who)
        for key in list(sheet.values)[::12]:
            ledger.why(who, key)
        for question in creation.questions(ledger.rules()):
            question.prompt(character)
        ledger.options(who)
    list(ledger.log())


@pytest.mark.parametrize(("game", "count"), [("milestone", 60), ("talent", 25), ("freeform", 30), ("sifrp", 6)])
def test_a_spoilt_pack_is_refused_or_can_be_played(start, tmp_path, rounds, game, count):
    opening, sound = "\n".join(demo_of(game).script.splitlines()[:90]), 0
    for seed in range(count * rounds):
        print("seed", seed)
        try:
            pack = load_text(mutant(random.Random(f"{game}{seed}"), game), "mutant.toml")
        except Refusal:
            continue
        sound += 1
        assert topics(Rules(pack))
        assert starting_file(pack)
        with start(pack, at=tmp_path / f"{seed}.ledger") as ledger:
            play(ledger, opening)
            assert ledger.audit().problems == []
    assert 0 < sound < count * rounds


def test_spoilt_bytes_are_refused_or_read(tmp_path, rounds):
    clean = starting_file(pack_named("talent")).replace("\n# ", "\n").encode()
    rng, file, refused = random.Random(1), tmp_path / "house.toml", 0
    for _ in range(30 * rounds):
        data, at = bytearray(clean), rng.randrange(len(clean))
        data[at : at + rng.choice([0, 1, 40])] = rng.randbytes(rng.randint(0, 3))
        file.write_bytes(data)
        try:
            load_pack(str(file))
        except Refusal:
            refused += 1
    assert 0 < refused < 30 * rounds


def sum_of(rng, depth):
    """Arithmetic that Python reads as the pack language does."""
    if not depth:
        return rng.choice(["level", "vigor", str(rng.randint(0, 20))])
    a, b, c = (sum_of(rng, rng.randrange(depth)) for _ in range(3))
    shapes = ["({} + {})", "({} - {})", "({} * {})", "({} // 3)", "({} % 4)", "min({}, {})", "max({}, {})"]
    return rng.choice([*shapes, "abs(-{})", "({} if {} >= {} else 1)"]).format(a, b, c)


def test_arithmetic_agrees_with_pythons(start, rounds):
    sheet, rng = Sheet(start("milestone", "new Mira\nraise Mira vigor=3").character("Mira")), random.Random(2)
    for _ in range(300 * rounds):
        formula = sum_of(rng, 3)
        assert sheet.work(formula) == eval(formula, {"level": 1, "vigor": 3}), formula


WORDS = ["will", "age", "age_group", "voice", "coin", "mortal_cap", "next", "pick", "rank", "this", "flaw"]
WORDS += ["ability", "carried.bulk", "weapon.specialty", "ability.rank", "'old'", "''", "[]", "[1, 'a']", "0"]
WORDS += ["2.5", "1e400", "1j", "None", "true", "trade", "class", "999999999999999", "drawback", "é", "\x00"]
CALLS = ["has", "count", "done", "bought", "picked", "rolled", "known", "tagged", "rank_of", "total", "best"]
CALLS += ["ranked", "unfilled", "min", "ceil", "abs"]


def nonsense(rng, depth):
    if not depth:
        return rng.choice(WORDS)
    a, b = nonsense(rng, rng.randrange(depth)), nonsense(rng, rng.randrange(depth))
    operator, call = rng.choice(["+", "*", "/", "%", "<", "==", "in", "and", ",", "."]), rng.choice(CALLS)
    shapes = [
        f"{a} {operator} {b}",
        f"{call}({a})",
        f"{call}({a}, {b})",
        f"groups({a}).cap",
        f"ages({a}).group",
    ]
    return rng.choice([*shapes, f"-({a})", f"[{a}, {b}]"])


def test_any_formula_is_refused_or_has_a_plain_result(start, rounds):
    sheet = Sheet(start("chronicle", "new Al\nset Al age=60 voice=Low\ntake Al flaw:will").character("Al"))
    rng, results = random.Random(3), []
    for _ in range(2000 * rounds):
        print(formula := nonsense(rng, 3))
        with suppress(FormulaError):
            results.append(sheet.work(formula, rng.choice([None, "will"])))
    assert {type(result) for result in results} == {int, bool, str, tuple, type(None)}


def test_any_list_of_dice_is_refused_or_read_as_typed(rounds):
    rng, read = random.Random(4), 0
    for _ in range(2000 * rounds):
        text = "".join(rng.choices("123456 ,;" * 4 + "0-+.dx٣²\n", k=rng.randint(0, 8)))
        with suppress(Refusal):
            faces = dice.parse_faces(text)
            assert faces == [int(word) for word in text.replace(",", " ").replace(";", " ").split()]
            read += 1
    assert 0 < read < 2000 * rounds
