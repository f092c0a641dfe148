Feature: Making a fifth edition character

  Background:
    Given a srd5e campaign
    And Ash begins creation

  Scenario Outline: Races
    When Ash raises Str to 10, Dex to 10, Con to 10, Int to 10, Wis to 10 and Cha to 10
    And Ash sets race to <race>
    And Ash takes <chosen>
    Then Ash has <values>

    Examples:
      | race       | chosen                                              | values                            |
      | dwarf      | Hill Dwarf                                          | Con 12, Wis 11 and Speed 25       |
      | elf        | High Elf                                            | Dex 12, Int 11 and Speed 30       |
      | halfling   | Lightfoot                                           | Dex 12, Cha 11 and Speed 25       |
      | human      | Giant                                               | Str 11, Dex 11, Wis 11 and Cha 11 |
      | dragonborn | Draconic Ancestry (Gold)                            | Str 12, Cha 11, Breath Weapon 1   |
      | gnome      | Rock Gnome                                          | Int 12, Con 11 and Speed 25       |
      | half-elf   | Half-Elf Increase (Str) and Half-Elf Increase (Wis) | Cha 12, Str 11, Wis 11 and Dex 10 |

  Scenario: Half-orcs and tieflings have nothing to choose
    When Ash sets race to half-orc
    Then Ash has Str 10 and Con 9
    And Ash holds Proficient (Intimidation)
    And Ash cannot take Hill Dwarf [no-room]
    When Ash sets race to tiefling
    Then Ash has Str 8, Int 9 and Cha 10
    And Ash holds Thaumaturgy
    And Ash lacks Hellish Rebuke and Proficient (Intimidation)

  Scenario: Point buy ignores the race's bonus
    When Ash sets race to dwarf
    And Ash raises Con to 15
    Then that costs 9 points
    And Ash has Con 17 and Points 18
    And Ash cannot raise Con [point-buy]
    And Ash cannot assign Str 15, Dex 14, Con 13, Int 12, Wis 10 and Cha 8 [bought]
    And Ash cannot roll for scores [chosen]

  Scenario: The standard array
    Then Ash cannot assign Str 15, Dex 15, Con 13, Int 12, Wis 10 and Cha 8 [wrong-scores]
    When Ash assigns Str 15, Dex 14, Con 13, Int 12, Wis 10 and Cha 8
    Then Ash has Str Mod 2, Cha Mod -1 and Points 0
    And Ash cannot raise Cha [placed]

  Scenario: Dice
    When Ash rolls 6,6,6,1, 5,5,5,1, 4,4,4,1, 3,3,3,1, 2,2,2,1, 1,1,1,1 for scores
    Then Ash cannot raise Cha [rolled]
    When Ash assigns Str 18, Dex 15, Con 12, Int 9, Wis 6 and Cha 3
    Then Ash has Str Mod 4 and Cha Mod -4

  Scenario: Skills, expertise and saves
    When Ash assigns Str 8, Dex 15, Con 13, Int 12, Wis 10 and Cha 14
    And the GM enters `level-up Ash rogue proficient:stealth proficient:perception expertise:stealth`
    Then Ash has Stealth Bonus 6, Acrobatics Bonus 2, Passive Perception 12, Dex Save 4 and Con Save 1
    And Ash cannot take Expertise (Acrobatics) [not-proficient]
    And Ash cannot take Proficient (Arcana) [no-room]

  Scenario: Starting equipment is one from each line of the class's list
    When the GM enters `level-up Ash fighter starting-armor:chain-mail starting-weapon:maul starting-shield`
    Then Ash holds Chain Mail, Maul and Shield
    And Ash cannot take leather-and-longbow [no-room]
    And Ash cannot take Starting Weapon (Rapier) [no-room]
    And Ash cannot take Starting Gear (Spyglass) [no-room]
    And Ash can take Starting Gear (Explorers Pack)

  Scenario: Finishing waits for every choice
    When Ash sets race to half-orc
    And Ash sets background to acolyte
    And Ash assigns Str 15, Dex 14, Con 13, Int 12, Wis 10 and Cha 8
    Then Ash cannot finish creation [needs-class]
    When the GM enters `level-up Ash barbarian`
    Then Ash is reminded of "barbarian skills: 2 to choose"
    When Ash takes Proficient (Athletics), Proficient (Nature), Giant and Goblin
    And Ash finishes creation
    Then Ash has Hit Points 14, Money 15 and Insight Bonus 2
    And Ash has nothing left to do
