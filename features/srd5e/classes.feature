Feature: Every class at every level
  Each scenario takes one character from level 1 to 20, with every score at 10 and fixed hit points. A row is a value on
  the sheet, the most that a gauge holds, or how many of something may be chosen. Its numbers are for levels 1 to 20.
  Slots that have no row stay at 0. The features are those that come by themselves, the subclass's among them.

  Background:
    Given a srd5e campaign

  Scenario: Barbarian
    When a barbarian rises to level 20, taking Path of the Berserker at level 3
    Then hit points start at 12 and rise by 7, with 40 more from Constitution at the last
    And the levels give:
      | proficiency          |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases      |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | rages                |  2  2  3  3  3  4  4  4  4  4  4  5  5  5  5  5  6  6  6  0 |
      | rage damage          |  2  2  2  2  2  2  2  2  3  3  3  3  3  3  3  4  4  4  4  4 |
      | brutal critical dice |  0  0  0  0  0  0  0  0  1  1  1  1  2  2  2  2  3  3  3  3 |
    And the features come at:
      """
      1 rage, 1 barbarian-unarmored-defense, 2 reckless-attack, 2 danger-sense, 3 frenzy, 5 extra-attack,
      5 fast-movement, 6 mindless-rage, 7 feral-instinct, 9 brutal-critical, 10 intimidating-presence,
      11 relentless-rage, 14 retaliation, 15 persistent-rage, 18 indomitable-might, 20 primal-champion
      """

  Scenario: Bard
    When a bard rises to level 20, taking College of Lore at level 3
    Then hit points start at 8 and rise by 5
    # The College of Lore adds two Magical Secrets at level 6.
    And the levels give:
      | proficiency                |   2   2   2   2   3   3   3   3   4   4   4   4   5   5   5   5   6   6   6   6 |
      | score increases            |   0   0   0   2   2   2   2   4   4   4   4   6   6   6   6   8   8   8  10  10 |
      | inspiration die            |  d6  d6  d6  d6  d8  d8  d8  d8  d8 d10 d10 d10 d10 d10 d12 d12 d12 d12 d12 d12 |
      | song of rest die           |   -  d6  d6  d6  d6  d6  d6  d6  d8  d8  d8  d8 d10 d10 d10 d10 d12 d12 d12 d12 |
      | bard cantrips              |   2   2   2   3   3   3   3   3   3   4   4   4   4   4   4   4   4   4   4   4 |
      | bard spells + bard secrets |   4   5   6   7   8  11  12  13  14  16  17  17  18  20  21  21  22  24  24  24 |
      | slots 1                    |   2   3   4   4   4   4   4   4   4   4   4   4   4   4   4   4   4   4   4   4 |
      | slots 2                    |   0   0   2   3   3   3   3   3   3   3   3   3   3   3   3   3   3   3   3   3 |
      | slots 3                    |   0   0   0   0   2   3   3   3   3   3   3   3   3   3   3   3   3   3   3   3 |
      | slots 4                    |   0   0   0   0   0   0   1   2   3   3   3   3   3   3   3   3   3   3   3   3 |
      | slots 5                    |   0   0   0   0   0   0   0   0   1   2   2   2   2   2   2   2   2   3   3   3 |
      | slots 6                    |   0   0   0   0   0   0   0   0   0   0   1   1   1   1   1   1   1   1   2   2 |
      | slots 7                    |   0   0   0   0   0   0   0   0   0   0   0   0   1   1   1   1   1   1   1   2 |
      | slots 8                    |   0   0   0   0   0   0   0   0   0   0   0   0   0   0   1   1   1   1   1   1 |
      | slots 9                    |   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   0   1   1   1   1 |
    And the features come at:
      """
      1 spellcasting, 1 bardic-inspiration, 2 jack-of-all-trades, 2 song-of-rest, 3 cutting-words,
      5 font-of-inspiration, 6 countercharm, 6 additional-magical-secrets, 10 magical-secrets, 14 peerless-skill,
      20 superior-inspiration
      """

  Scenario: Cleric
    When a cleric rises to level 20, taking Life Domain at level 1
    Then hit points start at 8 and rise by 5
    And the levels give:
      | proficiency           |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases       |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | channel divinity uses |  0  1  1  1  1  2  2  2  2  2  2  2  2  2  2  2  2  3  3  3 |
      | cleric cantrips       |  3  3  3  4  4  4  4  4  4  5  5  5  5  5  5  5  5  5  5  5 |
      | slots 1               |  2  3  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4 |
      | slots 2               |  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 3               |  0  0  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 4               |  0  0  0  0  0  0  1  2  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 5               |  0  0  0  0  0  0  0  0  1  2  2  2  2  2  2  2  2  3  3  3 |
      | slots 6               |  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  1  2  2 |
      | slots 7               |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  2 |
      | slots 8               |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1 |
      | slots 9               |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1 |
    And the features come at:
      """
      1 spellcasting, 1 disciple-of-life, 2 channel-divinity, 2 turn-undead, 2 preserve-life, 5 destroy-undead,
      6 blessed-healer, 8 divine-strike, 10 divine-intervention, 17 supreme-healing
      """

  Scenario: Druid
    When a druid rises to level 20, taking Circle of the Land at level 2
    Then hit points start at 8 and rise by 5
    # The Circle of the Land adds a cantrip at level 2.
    And the levels give:
      | proficiency     |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | druid cantrips  |  2  3  3  4  4  4  4  4  4  5  5  5  5  5  5  5  5  5  5  5 |
      | slots 1         |  2  3  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4 |
      | slots 2         |  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 3         |  0  0  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 4         |  0  0  0  0  0  0  1  2  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 5         |  0  0  0  0  0  0  0  0  1  2  2  2  2  2  2  2  2  3  3  3 |
      | slots 6         |  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  1  2  2 |
      | slots 7         |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  2 |
      | slots 8         |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1 |
      | slots 9         |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1 |
    And the features come at:
      """
      1 spellcasting, 1 druidic, 2 wild-shape, 2 natural-recovery, 6 lands-stride, 10 natures-ward,
      14 natures-sanctuary, 18 timeless-body, 18 beast-spells, 20 archdruid
      """

  Scenario: Fighter
    When a fighter rises to level 20, taking Champion at level 3
    Then hit points start at 10 and rise by 6
    And the levels give:
      | proficiency       |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases   |  0  0  0  2  2  4  4  6  6  6  6  8  8 10 10 12 12 12 14 14 |
      | action surge uses |  0  1  1  1  1  1  1  1  1  1  1  1  1  1  1  1  2  2  2  2 |
      | indomitable uses  |  0  0  0  0  0  0  0  0  1  1  1  1  2  2  2  2  3  3  3  3 |
      | attacks           |  1  1  1  1  2  2  2  2  2  2  3  3  3  3  3  3  3  3  3  4 |
    And the features come at:
      """
      1 second-wind, 2 action-surge, 3 improved-critical, 5 extra-attack, 7 remarkable-athlete, 9 indomitable,
      15 superior-critical, 18 survivor
      """

  Scenario: Monk
    When a monk rises to level 20, taking Way of the Open Hand at level 3
    Then hit points start at 8 and rise by 5
    And the levels give:
      | proficiency      |   2   2   2   2   3   3   3   3   4   4   4   4   5   5   5   5   6   6   6   6 |
      | score increases  |   0   0   0   2   2   2   2   4   4   4   4   6   6   6   6   8   8   8  10  10 |
      | ki points        |   0   2   3   4   5   6   7   8   9  10  11  12  13  14  15  16  17  18  19  20 |
      | martial arts die |  d4  d4  d4  d4  d6  d6  d6  d6  d6  d6  d8  d8  d8  d8  d8  d8 d10 d10 d10 d10 |
      | speed            |  30  40  40  40  40  45  45  45  45  50  50  50  50  55  55  55  55  60  60  60 |
    And the features come at:
      """
      1 monk-unarmored-defense, 1 martial-arts, 2 ki, 2 unarmored-movement, 3 deflect-missiles, 3 open-hand-technique,
      4 slow-fall, 5 extra-attack, 5 stunning-strike, 6 ki-empowered-strikes, 6 wholeness-of-body, 7 evasion,
      7 stillness-of-mind, 10 purity-of-body, 11 tranquility, 13 tongue-of-the-sun-and-moon, 14 diamond-soul,
      15 timeless-body, 17 quivering-palm, 18 empty-body, 20 perfect-self
      """

  Scenario: Paladin
    When a paladin rises to level 20, taking Oath of Devotion at level 3
    Then hit points start at 10 and rise by 6
    And the levels give:
      | proficiency     |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | slots 1         |  0  2  3  3  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4 |
      | slots 2         |  0  0  0  0  2  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 3         |  0  0  0  0  0  0  0  0  2  2  3  3  3  3  3  3  3  3  3  3 |
      | slots 4         |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  2  2  3  3  3  3 |
      | slots 5         |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  2  2 |
    And the features come at:
      """
      1 divine-sense, 1 lay-on-hands, 2 spellcasting, 2 divine-smite, 3 divine-health, 3 channel-divinity,
      3 sacred-weapon, 3 turn-the-unholy, 5 extra-attack, 6 aura-of-protection, 7 aura-of-devotion,
      10 aura-of-courage, 11 improved-divine-smite, 14 cleansing-touch, 15 purity-of-spirit, 18 aura-improvements,
      20 holy-nimbus
      """

  Scenario: Ranger
    When a ranger rises to level 20, taking Hunter at level 3
    Then hit points start at 10 and rise by 6
    And the levels give:
      | proficiency      |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases  |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | favored enemies  |  1  1  1  1  1  2  2  2  2  2  2  2  2  3  3  3  3  3  3  3 |
      | favored terrains |  1  1  1  1  1  2  2  2  2  3  3  3  3  3  3  3  3  3  3  3 |
      | ranger spells    |  0  2  3  3  4  4  5  5  6  6  7  7  8  8  9  9 10 10 11 11 |
      | slots 1          |  0  2  3  3  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4 |
      | slots 2          |  0  0  0  0  2  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 3          |  0  0  0  0  0  0  0  0  2  2  3  3  3  3  3  3  3  3  3  3 |
      | slots 4          |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  2  2  3  3  3  3 |
      | slots 5          |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  2  2 |
    And the features come at:
      """
      2 spellcasting, 3 primeval-awareness, 5 extra-attack, 8 lands-stride, 10 hide-in-plain-sight, 14 vanish,
      18 feral-senses, 20 foe-slayer
      """

  Scenario: Rogue
    When a rogue rises to level 20, taking Thief at level 3
    Then hit points start at 8 and rise by 5
    And the levels give:
      | proficiency       |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases   |  0  0  0  2  2  2  2  4  4  6  6  8  8  8  8 10 10 10 12 12 |
      | sneak attack dice |  1  1  2  2  3  3  4  4  5  5  6  6  7  7  8  8  9  9 10 10 |
    And the features come at:
      """
      1 sneak-attack, 1 thieves-cant, 2 cunning-action, 3 fast-hands, 3 second-story-work, 5 uncanny-dodge, 7 evasion,
      9 supreme-sneak, 11 reliable-talent, 13 use-magic-device, 14 blindsense, 15 slippery-mind, 17 thiefs-reflexes,
      18 elusive, 20 stroke-of-luck
      """

  Scenario: Sorcerer
    When a sorcerer rises to level 20, taking Draconic Bloodline at level 1
    Then hit points start at 7 and rise by 5
    And the levels give:
      | proficiency       |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases   |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | sorcery points    |  0  2  3  4  5  6  7  8  9 10 11 12 13 14 15 16 17 18 19 20 |
      | metamagic         |  0  0  2  2  2  2  2  2  2  3  3  3  3  3  3  3  4  4  4  4 |
      | sorcerer cantrips |  4  4  4  5  5  5  5  5  5  6  6  6  6  6  6  6  6  6  6  6 |
      | sorcerer spells   |  2  3  4  5  6  7  8  9 10 11 12 12 13 13 14 14 15 15 15 15 |
      | slots 1           |  2  3  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4 |
      | slots 2           |  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 3           |  0  0  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 4           |  0  0  0  0  0  0  1  2  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 5           |  0  0  0  0  0  0  0  0  1  2  2  2  2  2  2  2  2  3  3  3 |
      | slots 6           |  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  1  2  2 |
      | slots 7           |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  2 |
      | slots 8           |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1 |
      | slots 9           |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1 |
    And the features come at:
      """
      1 spellcasting, 1 draconic-resilience, 2 font-of-magic, 6 elemental-affinity, 14 dragon-wings,
      18 draconic-presence, 20 sorcerous-restoration
      """

  Scenario: Warlock
    When a warlock rises to level 20, taking The Fiend at level 1
    Then hit points start at 8 and rise by 5
    And the levels give:
      | proficiency      |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases  |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | pact slots       |  1  2  2  2  2  2  2  2  2  2  3  3  3  3  3  3  4  4  4  4 |
      | pact level       |  1  1  2  2  3  3  4  4  5  5  5  5  5  5  5  5  5  5  5  5 |
      | invocations      |  0  2  2  2  3  3  4  4  5  5  5  6  6  6  7  7  7  8  8  8 |
      | arcanum 6        |  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  1  1  1 |
      | arcanum 7        |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  1 |
      | arcanum 8        |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1 |
      | arcanum 9        |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1 |
      | warlock cantrips |  2  2  2  3  3  3  3  3  3  4  4  4  4  4  4  4  4  4  4  4 |
      | warlock spells   |  2  3  4  5  6  7  8  9 10 10 11 11 12 12 13 13 14 14 15 15 |
    And the features come at:
      """
      1 dark-ones-blessing, 1 pact-magic, 6 dark-ones-own-luck, 10 fiendish-resilience, 11 mystic-arcanum,
      14 hurl-through-hell, 20 eldritch-master
      """

  Scenario: Wizard
    When a wizard rises to level 20, taking School of Evocation at level 2
    Then hit points start at 6 and rise by 4
    And the levels give:
      | proficiency     |  2  2  2  2  3  3  3  3  4  4  4  4  5  5  5  5  6  6  6  6 |
      | score increases |  0  0  0  2  2  2  2  4  4  4  4  6  6  6  6  8  8  8 10 10 |
      | wizard cantrips |  3  3  3  4  4  4  4  4  4  5  5  5  5  5  5  5  5  5  5  5 |
      | slots 1         |  2  3  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4  4 |
      | slots 2         |  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 3         |  0  0  0  0  2  3  3  3  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 4         |  0  0  0  0  0  0  1  2  3  3  3  3  3  3  3  3  3  3  3  3 |
      | slots 5         |  0  0  0  0  0  0  0  0  1  2  2  2  2  2  2  2  2  3  3  3 |
      | slots 6         |  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  1  2  2 |
      | slots 7         |  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1  1  2 |
      | slots 8         |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1  1  1 |
      | slots 9         |  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  0  1  1  1  1 |
    And the features come at:
      """
      1 spellcasting, 1 arcane-recovery, 2 evocation-savant, 2 sculpt-spells, 6 potent-cantrip,
      10 empowered-evocation, 14 overchannel
      """
