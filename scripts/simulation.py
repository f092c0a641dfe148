"""A seeded table of players, for property tests, crash trials and benchmarks. Some tries are refused."""

from ledger.rulebook.loading import load_text
from scripts.players import blades, fate, srd5e

GAMES = ["milestone", "talent", "chronicle"]
PLAYERS = {"fate": fate, "blades": blades, "srd5e": srd5e}

HOUSE_RULES = {
    "milestone": 'settings.points-per-level = 3\nrename.lore = "arcana"\npools.health.max = "endurance+level"',
    "talent": 'settings.knack-cost = 6\nrename.riding = "driving"\ntraits.skill.play.training.days = 5',
    "chronicle": 'settings.specialty-step-cost = 5\nrename.warfare = "generalship"\nrename.lucky = "charmed"',
    "sifrp": 'settings.specialty-step-cost = 15\nrename.experience = "renown"',
    "freeform": 'pools.glory = {}\nrename.money = "gold"',
} | {game: player.HOUSE_RULES for game, player in PLAYERS.items()}


def house_rules(game):
    return load_text(f'extends = "{game}"\n{HOUSE_RULES[game]}', "house")


def faces(rng, count):
    return ",".join(str(rng.randint(1, 6)) for _ in range(count))


def creation(rng, rules, name):
    """Lines that make a legal character."""
    game = rules.pack.based_on or rules.pack.name
    if game in PLAYERS:
        yield from PLAYERS[game].creation(rng, rules, name)
        return
    yield f"new {name}"
    if game == "milestone":
        picks = rng.sample(rules.members("skill"), 4)
        yield f"raise {name} {picks[0]}=3 {picks[1]}=2 {picks[2]} {picks[3]}"
        yield f"set {name} class={rng.choice(['Warden', 'Scout', 'Hexer'])}"
    elif game == "talent":
        scores = rng.sample(rules.pack.settings["array"], 6)
        yield f"set {name} heritage={rng.choice(list(rules.pack.choices['heritage'].options))}"
        yield f"assign {name} " + " ".join(map("{}={}".format, rules.members("attribute"), scores))
        yield f"mark {name} " + " ".join(
            rng.sample(rules.members("general"), 6) + rng.sample(rules.members("combat"), 2)
        )
        yield f"take {name} {rng.choice(['tough', 'fleet', 'alchemist'])}"
    elif game in ("chronicle", "sifrp"):
        picks = rng.sample([key for key in rules.members("ability") if key != "status"], 5)
        yield f"set {name} age={rng.randint(19, 30)} background-event={rng.randint(2, 12)}"
        yield f"raise {name} {picks[0]}=5 {picks[1]}=4 {picks[2]}=4 {picks[3]}"
        yield f"trade {name} {picks[4]}"
        benefit = rng.choice(["heir", "fast", "sponsor"])
        yield f"take {name} {benefit} {rng.choice(['nemesis', 'crippled', 'haunted'])}"
        yield f"roll {name} coin --dice {rng.choice(['1,2', '2,2', '1,3'])}"
        yield f"buy {name} {rng.choice(['longsword', 'mail'])}"
    if rules.pack.finish:
        yield f"finish {name}"


def deed(rng, character, other):
    """One line of play for a character; `other` is the name of someone to teach them or trade with."""
    rules, who = character.rules, character.name
    pack, money = rules.pack, rules.pack.gear.pool
    if player := PLAYERS.get(pack.based_on or pack.name):
        return player.deed(rng, character, other)
    owned, roll = list(character.items), rng.random()
    if roll < 0.30 and rules.traits:
        return _advance(rng, character, other)
    if roll < 0.42:
        return _reward(rng, character)
    if roll < 0.50 and "downtime" in pack.pools:
        return f"downtime {who} {rng.choice(['3d', '1w', '2w', '4w'])}"
    if roll < 0.66 and rules.gauges:
        return f"{rng.choice(['lose', 'spend', 'regain'])} {who} {rng.randint(1, 4)} {rng.choice(rules.gauges)}"
    if roll < 0.72:
        return f"{rng.choice(['award', 'award', 'spend', 'lose'])} {who} {rng.randint(1, 400)} {money}"
    if roll < 0.77 and len(owned) < 12:
        kind = rng.choice(list(pack.items))
        listed = rules.members(kind)
        return (
            f"buy {who} {rng.choice(listed)}"
            if listed
            else f"give {who} {kind}-{rng.randint(1, 3)} kind={kind}"
        )
    if roll < 0.86 and owned:
        move = rng.choice(["equip", "equip", "unequip", "stow", "carry", "sell", "drop"])
        return f"{move} {who} {rng.choice(owned)}"
    if roll < 0.90:
        return f"transfer {who} {other} " + (
            rng.choice(owned) if owned and roll < 0.87 else f"{rng.randint(1, 150)} {money}"
        )
    if roll < 0.94 and rules.holdings:
        held = list(character.holdings)
        key = rng.choice(held) if held and roll < 0.91 else rng.choice(list(rules.holdings))
        return f"{rng.choice(['drop', 'refund']) if key in held else 'take'} {who} {key}"
    if roll < 0.96 and character.paid:
        return f"refund {who} {rng.choice(list(character.paid))[0]}"
    if roll < 0.97 and rules.traits:
        return f"grant {who} {rng.choice(list(rules.traits))}={rng.randint(1, 5)} --note Omen"
    plain = [key for key, one in pack.procedures.items() if one.phase == "play" and not one.options]
    return f"{rng.choice(plain)} {who}" if plain else f'note {who} "A quiet evening"'


def _advance(rng, character, other):
    rules = character.rules
    for_sale = [key for key in rules.traits if rules.terms(key, "play").price]
    # Going back to the same few traits is what makes entries rest on each other.
    trait = rng.choice(for_sale[:: len(for_sale) // 8] if rng.random() < 0.5 else for_sale)
    training, how = rules.terms(trait, "play").training, ""
    if training:
        best = f"--teacher-rank {min(character.ranks[trait] + 3, 7 if training.dice else 10)}"
        how = rng.choice(["", best, best, f"--teacher {other}"])
    if training and rng.random() < 0.25:
        return f"train {character.name} {trait} {rng.choice(['3d', '1w', '2w'])} {how}"
    return f"raise {character.name} {trait} {how}"


def _reward(rng, character):
    pack, who = character.rules.pack, character.name
    if "answer" in pack.procedures and rng.random() < 0.6:
        return f"answer {who} " + " ".join(rng.sample(list(pack.procedures["answer"].options), 3))
    return f"award {who} {rng.randint(5, 40)}" if pack.award.pool else f"milestone {who}"
