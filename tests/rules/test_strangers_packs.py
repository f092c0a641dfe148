"""A pack cannot run code, read other files or hang the program, and one past a limit is refused."""

import pytest

from ledger.rulebook.loading import MAX_BYTES
from tests.rules.houses import house, problems, refusal_of


def each(line, count):
    return "".join(line.format(n=n, m=n + 1) + "\n" for n in range(count))


def nine(term):
    return " + ".join([term] * 9)


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os').mkdir('ran')",
        "open('ran', 'w')",
        "level.__class__",
        "().__class__.__bases__",
        "(lambda: 1)()",
        "[x for x in [1]]",
        "(x := 1)",
        "f'{level}'",
        "9 ** 9 ** 9",
        "1 << 99",
        "max(*[1, 2])",
        "[1][0]",
    ],
)
def test_a_formula_is_never_code(formula, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert problems("milestone", f'values.x = "{formula}"')[0].startswith("values.x: ")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "target",
    ["../secret.toml", "{outside}", "link.toml", "linked", "notes.txt", "notes.toml", ".", "", "a\\u0000.toml"],
)
def test_extends_reaches_only_packs_in_its_own_folder(cli, tmp_path, target):
    (folder := tmp_path / "inner").mkdir()
    for file in (secret := tmp_path / "secret.toml", tmp_path / "pack.toml", folder / "notes.txt"):
        file.write_text("hush = 1")
    (folder / "link.toml").symlink_to(secret)
    (folder / "notes.toml").symlink_to(folder / "notes.txt")
    (folder / "linked").symlink_to(tmp_path)
    (folder / "house.toml").write_text(f'extends = "{target.format(outside=secret.as_posix())}"')
    assert "hush" not in cli("rules check inner/house.toml", 1).err


def test_a_packs_folder_holds_no_links(cli, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/pack.toml").touch()
    (tmp_path / "secret.toml").write_text("hush = 1")
    (tmp_path / "game/more.toml").symlink_to(tmp_path / "secret.toml")
    assert "no links" in cli("rules check game", 1).err


def test_a_pack_that_arrives_as_text_extends_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "other.toml").write_text('extends = "milestone"')
    assert refusal_of("other.toml", "").rule == "unknown-pack"


def test_files_that_extend_each_other_are_refused(cli, tmp_path):
    (tmp_path / "a.toml").write_text('extends = "b.toml"')
    (tmp_path / "b.toml").write_text('extends = "a.toml"')
    assert "extends itself" in cli("rules check a.toml", 1).err


def test_the_size_limit_covers_a_file_and_all_that_it_extends(cli, tmp_path):
    padding = "# padding\n" * (MAX_BYTES // 19)
    (tmp_path / "a.toml").write_text(f'extends = "b.toml"\n{padding}')
    (tmp_path / "b.toml").write_text(padding)
    assert cli("rules check a.toml --json", 1).json["error"]["rule"] == "too-large"


SKILLS = each("traits.skill.each.s{n} = {{}}", 900)
TOO_MUCH = {
    "bytes": ("#" * MAX_BYTES, "larger than the limit"),
    "keys": (each("pools.p{n} = {{}}", 3000), "the limit is 3,000"),
    "nested lists": ("x = " + "[" * 5000 + "]" * 5000, "nests too deeply"),
    "nested keys": ('a."\u2028".' * 20_000 + "a = 1", "nests too deeply"),
    "digits": ("settings.skill-cap = 0x" + "f" * 9000, "more digits"),
    "text": (f'about = "{"x" * 2001}"', "at most 2,000 characters"),
    "list": ("party = [" + "'level'," * 1001 + "]", "at most 1,000 items"),
    "escape": ('title = "\\u001b[2J"', "control character"),
    "removals": ("remove = [" + "'x'," * 1001 + "]", "at most 1,000"),
    "formula": (f'values.x = "{"1+" * 250}1"', "longer than 500"),
    "brackets": (f'values.x = "{"-" * 21}1"', "nests more than 20 deep"),
    "chain": (each('values.v{m} = "v{n}"', 16) + "values.v0 = 1", "at most 16 deep"),
    "tree": (
        each('values.a{m} = "a{n} + b{n}"\nvalues.b{m} = "a{n} - b{n}"', 13) + "values.a0 = 1\nvalues.b0 = 1",
        "at most 5,000 others",
    ),
    "forest": (SKILLS + 'values.hub = "total(skill.rank)"\n' + each('values.v{n} = "hub"', 900), "500,000"),
    "formulas": (SKILLS + f'traits.skill.max = "1{" " * 490}"', "400,000 characters"),
    "families": (SKILLS + f'traits.skill.max = "{nine("count(skill)")}"', "400,000 characters"),
    "fills": ("holdings.a.each.x = {}\nholdings.b.each.y.fills = \"unfilled(a, ['any'])\"", "cannot use"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_a_pack_past_a_limit_is_refused(what):
    rules, words = TOO_MUCH[what]
    assert words in refusal_of("milestone", rules).message


def test_a_pack_that_is_all_mistakes_is_not_read_to_its_end():
    assert len(problems("milestone", each('values.v{n} = "nothing{n}"', 300))) == 100


EXPLOSIVE = {
    "products": each('values.v{m} = "v{n} * v{n} * v{n}"', 12) + "values.v0 = 999",
    "lists": each('values.v{m} = "[' + "v{n}," * 50 + ']"', 12) + "values.v0 = 1",
    "text": "values.v12 = \"'x' * 999999999999\"",
    "division": 'values.v12 = "1 / (level - 1)"',
    "holdings": each('holdings.f{m}.each.h{m}.when = "' + nine("count(h{n})") + '"', 12)
    + 'holdings.f0.each.h0.when = true\nvalues.v12 = "count(h12)"',
    "items": each('items.gear.values.g{m} = "' + nine("total(owned.g{n})") + '"', 12)
    + 'items.gear.values.g0 = 1\nvalues.v12 = "total(owned.g12)"',
}


@pytest.mark.parametrize("what", EXPLOSIVE)
def test_formulas_that_would_explode_are_worked_out_once_or_left_blank(start, what):
    ledger = start(house("milestone", EXPLOSIVE[what]), "new Mira\ngive Mira Rope")
    assert ledger.sheet("Mira").values["v12"] == {"holdings": 1, "items": 9**12}.get(what)
    assert len(ledger.why("Mira", "v12").model_dump_json()) < 100_000
