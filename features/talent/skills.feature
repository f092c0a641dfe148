Feature: Skills
  A Skill Rating is the Base Talent of the skill's attribute, plus its Training Bonus.
  The rulebook counts the skills; their names are assumed.

  Background:
    Given a talent campaign

  Scenario: There are 20 General, 12 Combat and 8 Sorcery skills, and a few Secondary ones
    Then the game has 20 of the kind general
    And the game has 12 of the kind combat
    And the game has 8 of the kind sorcery
    And the game has 3 of the kind secondary

  Scenario Outline: A General skill may be Trained, and starts at +5 if it is
    Given Bo begins creation
    And Bo marks Swords and Bows
    And the GM grants Bo <attribute> 18
    When Bo marks <skill>
    Then Bo has <skill> 5 and <skill> Rating 14

    Examples:
      | skill         | attribute |
      | Athletics     | STR       |
      | Smithing      | STR       |
      | Acrobatics    | AGI       |
      | Riding        | AGI       |
      | Stealth       | AGI       |
      | Thievery      | AGI       |
      | Endurance     | CON       |
      | Swimming      | CON       |
      | Healing       | INT       |
      | History       | INT       |
      | Investigation | INT       |
      | Nature        | INT       |
      | Navigation    | INT       |
      | Awareness     | RES       |
      | Discipline    | RES       |
      | Survival      | RES       |
      | Deception     | POI       |
      | Intimidation  | POI       |
      | Performance   | POI       |
      | Persuasion    | POI       |

  Scenario Outline: A Combat skill may be Trained, and starts at +5 if it is
    Given Bo begins creation
    And Bo marks Athletics, Stealth, Riding, Awareness, Survival and Persuasion
    And the GM grants Bo <attribute> 18
    When Bo marks <skill>
    Then Bo has <skill> 5 and <skill> Rating 14

    Examples:
      | skill     | attribute |
      | Axes      | STR       |
      | Bludgeons | STR       |
      | Brawling  | STR       |
      | Polearms  | STR       |
      | Shields   | STR       |
      | Swords    | STR       |
      | Bows      | AGI       |
      | Crossbows | AGI       |
      | Daggers   | AGI       |
      | Dodge     | AGI       |
      | Slings    | AGI       |
      | Thrown    | AGI       |

  Scenario Outline: A Sorcery skill is open to everyone, as an Untrained one
    Given Bo is a ready-made character
    And the GM grants Bo <attribute> 18
    And the GM awards Bo 2
    And the GM gives Bo 1 week of downtime
    When Bo raises <skill>
    Then Bo has <skill> 1, <skill> Rating 10 and Advancement Points 0

    Examples:
      | skill         | attribute |
      | Conjuring     | INT       |
      | Divination    | INT       |
      | Illusion      | INT       |
      | Transmutation | INT       |
      | Elements      | RES       |
      | Necromancy    | RES       |
      | Warding       | RES       |
      | Enchantment   | POI       |

  Scenario Outline: A Secondary skill is locked until a knack opens it
    Given Bo is a ready-made character
    And the GM grants Bo INT 18
    And the GM awards Bo 2
    And the GM gives Bo 1 week of downtime
    Then Bo cannot raise <skill> [locked-skill]
    When the GM grants Bo <knack>
    And Bo raises <skill>
    Then Bo has <skill> Rating 10

    Examples:
      | skill       | knack     |
      | Alchemy     | Alchemist |
      | Engineering | Engineer  |
      | Surgery     | Surgeon   |
