"""Each of these once gave a wrong number from a pack that was called sound."""

import json

import pytest

from ledger.domain.events import CampaignStarted
from ledger.errors import Refusal
from ledger.rulebook.lifting import lifted
from ledger.rulebook.schema import Pack
from ledger.service import Ledger
from tests.rules.houses import house, problems

GAME = """
[settings]
step = 1

[tables.scores]
columns = ["score", "total"]
rows = [[8, 0], [9, 1], [10, 2], [11, 3], [12, 5], [13, 7], [14, 10]]

[traits.attribute]
start = 8
max = 14
price = { points = "scores(next).total - scores(rank).total" }
each = { body = {} }

[traits.skill]
price = { points = "step if body < 10 else 2 * step" }
each = { run = { tags = ["career"] }, hide = {} }

[pools]
points = { start = 12 }
luck = { closed = true }

[choices.folk]
options = { hill = { adds = { body = 2 } }, vale = { gives = { points = 2, luck = 2 } } }

[procedures.drill]
pick = "attribute"
sets = { pick = "rank + 1" }

[finish]
"""


@pytest.fixture
def play(tmp_path):
    opened = []

    def start(more="", *lines, pack=None):
        opened.append(
            ledger := Ledger.start(str(tmp_path / "c.ledger"), "Trial", pack or house("", GAME + more))
        )
        for line in ("new Ash", *lines):
            ledger.do(line)
        return ledger

    yield start
    for ledger in opened:
        ledger.close()


def values(ledger, *keys):
    return [ledger.sheet("Ash").values[key] for key in keys]


def refused(ledger, line):
    with pytest.raises(Refusal) as raised:
        ledger.do(line)
    return raised.value


@pytest.mark.parametrize("order", [1, -1])
def test_a_bonus_changes_no_price(play, order):
    ledger = play("", *["set Ash folk=hill", "raise Ash run", "raise Ash body=9"][::order])
    assert values(ledger, "body", "points") == [11, 10]


@pytest.mark.parametrize("order", [1, -1])
def test_a_cap_counts_the_bonus_in_either_order(play, order):
    first, second = ["set Ash folk=hill", "raise Ash body=13"][::order]
    assert refused(play("", first), second).rule == "at-cap"


def test_options_give_the_rank_that_the_sheet_would_show(play):
    [body] = [one for one in play("", "set Ash folk=hill").options("Ash").options if one.verb == "raise"][:1]
    assert (body.key, body.rank, body.shown_rank) == ("body", 9, "11")


def test_setting_a_rank_leaves_the_bonus_out_and_obeys_the_cap(play):
    ledger = play("", "set Ash folk=hill", *["drill Ash body"] * 4)
    assert values(ledger, "body") == [14]
    assert refused(ledger, "drill Ash body").rule == "at-cap"


def test_a_setting_that_makes_a_price_negative_is_a_problem():
    [problem] = problems("chronicle", "settings.recovery-cost = -10")
    assert "a price is never below 0" in problem and "recovery-cost = -10" in problem


def test_a_price_that_turns_negative_on_one_sheet_is_refused(play):
    ledger = play('[holdings.feat.each.cheap]\nprice = { points = "run - 1" }')
    assert refused(ledger, "take Ash cheap").rule == "negative-price"


@pytest.mark.parametrize(("phase", "before"), [("play", []), ("creation", ["finish Ash"])])
def test_what_is_priced_for_one_phase_is_not_free_in_the_other(play, phase, before):
    ledger = play(f"[holdings.feat.each.tough]\n{phase}.price = {{ points = 3 }}", *before)
    assert refused(ledger, "take Ash tough").rule == "not-for-sale"


READINGS = """
[pools.stress]
max = 9
start = 0

[rolls.omen]
dice = 1
limit = 2

[values]
careers = "count(skill, 'career')"
omens = "rolled(omen)"
"""
ROLLS = "roll Ash omen --dice 2", "roll Ash omen --dice 5", "finish Ash"


def test_a_start_a_tag_and_a_repeated_roll_are_read_as_written(play):
    assert values(play(READINGS, *ROLLS), "stress", "careers", "omens") == [0, 1, 5]


def test_a_stored_pack_of_language_1_gives_the_sheets_that_it_gave(play):
    stored = json.loads(house("", GAME + READINGS).model_dump_json(exclude_none=True)) | {"language": 1}
    ledger = play("", *ROLLS, pack=Pack.model_validate(stored))
    assert values(ledger, "stress", "careers", "omens") == [9, 2, 7]


def test_lifting_leaves_the_stored_pack_as_it_is_and_is_done_once():
    stored = house("", GAME + READINGS).model_copy(update={"language": 1})
    event = CampaignStarted(id="c", name="Old", seed="s", pack=stored)
    assert (event.pack.language, event.rules.pack.language) == (1, 2)
    assert lifted(event.rules.pack) is event.rules.pack


def test_a_choice_says_all_that_it_gave(play):
    [entry] = play().do("set Ash folk=vale").entries
    assert entry.summary.endswith("gaining 2 points and 2 luck")


def test_a_procedure_is_reached_whatever_it_is_called(play):
    ledger = play("[procedures.train]\ngives = { luck = 1 }", "perform train Ash")
    assert values(ledger, "luck") == [1]


def test_a_missing_row_is_named(play):
    ledger = play('[holdings.feat.each.odd]\nprice = { points = "scores(run).total" }')
    assert 'the table "scores" has no row for 0' in refused(ledger, "take Ash odd").message


def test_a_roll_may_set_a_trait_and_is_offered_while_it_is_due(play):
    ledger = play('[rolls.vigor]\ndice = 1\nsets = { body = "8 + roll" }')
    assert "roll" in [one.verb for one in ledger.options("Ash").options]
    ledger.do("roll Ash vigor --dice 3")
    assert values(ledger, "body") == [11]
    assert "roll" not in [one.verb for one in ledger.options("Ash").options]


def test_hidden_pools_and_empty_gauges_stay_off_the_sheet(play):
    ledger = play("[pools.tally]\nhidden = true\n[pools.slots]\nmax = 0", "finish Ash")
    keys = [row.key for section in ledger.sheet("Ash").sections for row in section.rows]
    assert "points" in keys and not {"tally", "slots"} & set(keys)


def test_a_maximum_that_is_true_is_one(play):
    ledger = play('[pools.guard]\nmax = "body > 1"', "finish Ash", "lose Ash 1 guard")
    assert [row.shown for part in ledger.sheet("Ash").sections for row in part.rows if row.key == "guard"] == [
        "0/1"
    ]


def test_a_plan_keeps_decimals_exact(play):
    more = '[pools.coin]\ndecimals = 2\n[traits.craft]\nprice = { coin = "0.1" }'
    plan = play(more).plan("Ash", ["craft=3"])
    assert (plan.price, plan.short) == ({"coin": 0.3}, {"coin": 0.3})


def test_a_plan_offers_no_teacher_above_the_cap(play):
    needs = "heritage", "attributes", "general-skills", "combat-skills", "knack"
    finish = "finish Ash --note Quick " + " ".join(f"--waive needs-{need}" for need in needs)
    ledger = play("", finish, pack=house("talent", ""))
    plan = ledger.plan("Ash", ["swords=10"])
    assert [step.teacher_rank for step in plan.steps] == [3, 4, 5, 6, 7, 8, 9, 10, None, None]
    assert plan.teacher_days == 8 + 2 * 7


def test_a_granted_level_says_what_it_leaves_out(play):
    [entry] = play(pack=house("milestone", "")).do("grant Ash level=5 --note Veteran").entries
    assert "without the skill points that milestone gives" in entry.summary


@pytest.mark.parametrize(
    ("more", "problem"),
    [
        ("[holdings.gift.each.x]\nwhen = true\nprice = { points = 1 }", "price: has no effect"),
        ("[pools.coin]\ngrows = true", "grows: has no effect"),
        ("[choices.rank-in-guild]\noptions = { a = '' }\nmax = 3", "max: has no effect"),
        ("[procedures.nap]\nthen = { points = 1 }", "then: has no effect"),
        ("[procedures.nap]\nrolls.body = '1d6'", "needs a name that nothing else"),
        ("[procedures.nap]\ngives = { pick = 1 }", 'there is no pool, trait or value "pick"'),
        ("[allowances.feats]\nof = 'feat'\ncount = 1", 'there is no holding or family "feat"'),
        ("[traits.a]\nstart = 'b'\n[traits.b]\nstart = 'a'", "starts go round in a circle"),
        ("[holdings.f.each]\nx.brings = ['y']\ny.brings = ['x']", "go round in a circle"),
        ("[kinds.crew]\nhas = ['luck']\n[values]\nv = 'luck'", 'no name "luck"'),
    ],
)
def test_a_key_that_could_not_work_is_a_problem(more, problem):
    assert problem in " ".join(problems("", GAME + more))
