"""A small game with one of everything that a role can be asked about, and a table that plays it."""

from functools import cache

from ledger.rulebook.loading import load_text

RULES = """
name = "ford"
party = ["points", "luck", "health"]
notes.concept = "Who are they?"
award.pool = "points"
gear = { pool = "money", made-up = "gear", sell = "list_price // 2" }
items.gear.each.rope = { price = 4 }

[pools]
points = {}
luck = { start = 2 }
luck-burned = { closed = true }
health = { max = "5 + lore" }
money = { money = true, start = 10 }
downtime = {}

[traits.skill]
max = 5
price = { points = 1 }
each.lore = {}
each.stealth = {}
each.swords.play.training = { days = "roll", dice = "1d6", teacher = { lead = 1, days = 1 } }

[holdings.knack]
price = { points = 1 }
each.lucky = {}

[holdings.flaw]
burden = true
each.lame = {}

[rolls.purse]
dice = 3
gives = { money = "roll" }

[procedures.burn]
phase = "play"
price = { luck = 1 }
gives = { luck-burned = 1 }

[procedures.bless]
phase = "play"
by = "gm"
limit = "once-per-session"
gives = { luck = 1 }

[finish]
"""

SCRIPT = """
session "The ford"
new Mira
new Tam
take Mira lame
finish Mira,Tam
award all 5
downtime all 2w
grant Tam swords=3 --note Veteran
"""


@cache
def game():
    return load_text(RULES, "ford.toml")
