Feature: Fifth edition in play
  Brok is a hill dwarf fighter with Strength 15, Dexterity 10, Constitution 15, Intelligence 8, Wisdom 13 and Charisma 14.

  Background:
    Given a srd5e campaign
    And Brok begins creation
    And the GM enters `set Brok race=dwarf background=acolyte`
    And Brok assigns Str 15, Dex 10, Con 13, Int 8, Wis 12 and Cha 14
    And the GM enters `level-up Brok fighter defense proficient:athletics proficient:survival`
    And Brok takes Hill Dwarf, Tool Training (Masons Tools), Giant and Orc
    And Brok finishes creation

  Scenario: A level needs its experience, or a milestone
    When the GM awards Brok 299
    Then the GM cannot enter `level-up Brok fighter` [needs-experience]
    When the GM gives Brok a milestone
    Then Brok has Experience 300
    And Brok is reminded of "levels to take: 1"
    When the GM enters `level-up Brok fighter`
    Then Brok has Level 2 and Hit Points 22

  Scenario: Constitution counts back over rolled hit points, and the level is undone as one
    When the GM awards Brok 2700
    And the GM enters `level-up Brok fighter --dice 10`
    And the GM enters `level-up Brok fighter --dice 1`
    Then Brok has Hit Points Max 30
    And Brok is reminded of "martial archetype: 1 to choose"
    When the GM enters `level-up Brok fighter champion increase:con increase:str`
    Then Brok has Hit Points Max 43, Hit Points 43 and Con 16
    And Brok cannot take Grappler [no-room]
    When the GM undoes that
    Then Brok has Fighter 3, Hit Points 30 and Con 15
    And Brok lacks Champion

  Scenario: The feat takes the place of both increases
    When the GM awards Brok 2700
    And the GM enters `level-up Brok fighter`, 3 times
    And Brok takes Grappler
    Then Brok cannot take Increase (Str) [no-room]

  Scenario: No increase passes 20
    When the GM awards Brok 2700
    And the GM grants Brok Str 19
    And the GM enters `level-up Brok fighter`, 3 times
    And Brok takes Increase (Str)
    Then Brok cannot take Increase (Str) [at-cap]

  Scenario: Level 20 is the last
    When the GM awards Brok 999999
    And the GM enters `level-up Brok fighter`, 19 times
    Then the GM cannot enter `level-up Brok bard` [highest-level]

  Scenario: Multiclassing needs the scores of the new class and the old, and gives no saves
    When the GM awards Brok 900
    Then the GM cannot enter `level-up Brok wizard` [new-class]
    When the GM enters `level-up Brok bard`
    Then Brok has Hit Points Max 21, Cha Save 2 and Str Save 4
    And Brok is reminded of "bard skills: 1 to choose"
    When the GM grants Brok Str 12
    Then the GM cannot enter `level-up Brok cleric` [old-class]
    And the GM can enter `level-up Brok fighter`

  Scenario: Slots combine, pact slots stay apart, and spells are learnt class by class
    When the GM awards Brok 100000
    And the GM enters `level-up Brok paladin`, 5 times
    Then Brok has Slots-1 4 and Slots-2 2
    When the GM enters `level-up Brok warlock`, 3 times
    Then Brok has Slots-1 4, Slots-2 2, Pact Slots 2 and Pact Level 2
    When the GM enters `level-up Brok sorcerer`, 3 times
    Then Brok has Slots-1 4, Slots-2 3, Slots-3 2 and Slots-4 0
    And Brok cannot take Fireball [no-room]
    And Brok can take Scorching Ray

  Scenario: A cleric prepares from the whole list, and domain spells are extra
    When the GM awards Brok 300
    And the GM enters `level-up Brok cleric life-domain bane command`
    Then Brok holds Bless and Cure Wounds
    And Brok cannot take Sanctuary [no-room]
    When the GM enters `long-rest Brok drop=bane sanctuary`
    Then Brok holds Sanctuary
    And Brok lacks Bane

  Scenario: A wizard prepares from the spellbook, and pays to add to it
    When the GM awards Brok 300
    And the GM awards Brok 50 money
    And the GM grants Brok Int 13
    And the GM enters `level-up Brok wizard sleep alarm grease prepared:sleep prepared:alarm`
    Then Brok cannot take Prepared (Grease) [no-room]
    And the GM cannot enter `copy-spell Brok bless` [other-list]
    And the GM cannot enter `copy-spell Brok web` [too-high]
    When the GM enters `copy-spell Brok jump`
    Then that costs 50 gp

  Scenario: Rests and hit dice
    When the GM awards Brok 2700
    And the GM enters `level-up Brok fighter`, 2 times
    And the GM enters `level-up Brok cleric`
    And Brok loses 35 hit-points
    And Brok spends 1 second-wind
    And Brok spends 1 slots-1
    And the GM enters `short-rest Brok 3 --dice 1,2,3`
    Then Brok has Hit Points 16, Hit Dice D10 0, Second Wind 1 and Slots-1 1
    And the GM cannot enter `short-rest Brok 2` [cannot-afford]
    When the GM enters `short-rest Brok 1 --dice 8`
    And the GM enters `long-rest Brok`
    Then Brok has Hit Points 39, Hit Dice D10 2, Hit Dice D8 0 and Slots-1 2

  Scenario Outline: Armor class
    When the GM grants Brok Dex <dex>
    And the GM gives Brok <armor>
    And Brok equips <armor>
    Then Brok has Armor Class <with Defense>

    Examples:
      | dex | armor           | with Defense |
      | 18  | Studded Leather | 17           |
      | 18  | Half Plate      | 18           |
      | 8   | Half Plate      | 15           |
      | 8   | Plate           | 19           |
      | 18  | Shield          | 16           |

  Scenario Outline: Unarmored Defense
    When the GM awards Brok 300
    And the GM grants Brok Dex 14
    And the GM enters `level-up Brok <class>`
    Then Brok has Armor Class <bare>
    When Brok buys Shield
    And Brok equips Shield
    Then Brok has Armor Class <shielded>

    Examples:
      | class                       | bare | shielded |
      | barbarian                   | 14   | 16       |
      | monk                        | 13   | 14       |
      | sorcerer draconic-bloodline | 15   | 17       |

  Scenario: Five coins
    When the GM enters `award Brok "1 pp 2 gp 3 ep 4 sp 5 cp"`
    And Brok buys Club
    Then Brok's money is "28.85"
    And Brok's Club shows to hit 4 and damage bonus 2
