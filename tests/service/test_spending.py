"""options, plan and catch-up agree with what the commands then do."""

import pytest

from ledger.errors import Refusal
from ledger.service.demo import demo_of
from scripts.simulation import GAMES
from tests.steps.acting import READY_MADE


def ready(game, *names):
    return "\n".join(f"new {who}\n{READY_MADE[game].format(who=who)}\nfinish {who}" for who in names)


def line_for(option, who):
    choice = f":{(option.choices or ['something'])[0]}" if option.choice else ""
    return f"{option.verb} {who} {option.key}{choice} --dry-run"


@pytest.mark.parametrize("game", [*GAMES, "sifrp"])
def test_every_option_is_allowed_at_its_price_and_the_rest_are_refused_by_their_rule(start, game):
    demo = demo_of(game)
    ledger = start(game, demo.script + f"\nmilestone {demo.who}" * (game == "milestone"))
    options = ledger.options(demo.who, gear=True)
    assert options.options and options.unavailable
    for option in options.options:
        amounts = ledger.do(line_for(option, demo.who)).entries[-1].amounts
        assert {pool: -n for pool, n in amounts.items() if n < 0} == option.price, option.key
    for option in options.unavailable:
        with pytest.raises(Refusal) as refused:
            ledger.do(line_for(option, demo.who))
        assert refused.value.rule == option.rule, option.key


def test_a_plan_includes_prerequisites_and_following_it_costs_what_it_said(start):
    ledger = start("chronicle", ready("chronicle", "Wyl") + "\ndowntime Wyl 20w")
    plan = ledger.plan("Wyl", ["marksmanship-bows=4"])
    assert [(step.key, step.rank) for step in plan.steps if step.key == "marksmanship"] == [
        ("marksmanship", 3),
        ("marksmanship", 4),
    ]
    assert (plan.price, plan.short, plan.days, plan.teacher_days) == ({"experience": 80}, {}, (28, 56), 14)
    ledger.run("\n".join(plan.commands))
    ledger.expect("Wyl", ["marksmanship-bows=4", "experience=160"])


def test_a_plan_takes_the_knack_that_opens_a_skill_and_says_what_is_lacking(start):
    plan = start("talent", ready("talent", "Bo")).plan("Bo", ["alchemy=1"])
    assert [step.key for step in plan.steps] == ["alchemist", "alchemy"]
    assert plan.short == plan.price
    assert plan.days == (14, 14)


def test_a_goal_past_the_cap_is_refused(start):
    with pytest.raises(Refusal, match="cap"):
        start("milestone", ready("milestone", "Mira")).plan("Mira", ["lore=4"])


@pytest.mark.parametrize(
    ("game", "played", "expected"),
    [
        ("milestone", "milestone Old\nmilestone Old\nraise Old lore", "level=3 skill-points=4"),
        ("talent", "answer Old explored defeated\ndowntime Old 2w\naward Old 9 money", "downtime=14 money=0"),
        ("chronicle", "award Old 50\nspend Old 30\naward New 20\naward Old 7\nundo", "experience=290"),
    ],
)
def test_a_late_joiner_catches_up_once(start, game, played, expected):
    ledger = start(game, f"{ready(game, 'Old', 'New')}\nsession\n{played}")
    ledger.do("catch-up New --like Old")
    ledger.expect("New", expected.split())
    assert ledger.do("catch-up New --like Old").entries == []
    if game == "talent":
        old, new = (ledger.sheet(who).values["advancement-points"] for who in ("Old", "New"))
        assert old == new > 0
