Feature: Making a character
  A character starts at level 1 and spreads exactly 7 points over 13 skills, none above +3.

  Background:
    Given a milestone campaign
    And Mira begins creation

  Scenario: A new character is level 1, with 7 points to spend
    Then Mira has Level 1 and Skill Points 7
    And the game has 13 of the kind skill

  Scenario Outline: Each skill starts at +0, costs a point a step, and stops at +3
    Then Mira has <skill> 0
    When Mira raises <skill> to 3
    Then that costs 3 skill points
    And Mira cannot raise <skill> to 4 [at-cap]

    Examples: Named by the rulebook
      | skill     |
      | Endurance |
      | Intellect |
      | Vigor     |

    Examples: Assumed
      | skill        |
      | Agility      |
      | Awareness    |
      | Craft        |
      | Deception    |
      | Influence    |
      | Lore         |
      | Marksmanship |
      | Melee        |
      | Stealth      |
      | Survival     |

  Scenario Outline: Any spread of exactly 7 points will do
    When Mira raises <spread>
    And Mira finishes creation
    Then Mira has Level 1 and Skill Points 0
    And Mira has nothing left to do

    Examples:
      | spread                                                    |
      | Endurance to 3, Vigor to 3 and Lore                       |
      | Craft to 2, Lore to 2, Melee to 2 and Stealth             |
      | Agility, Awareness, Craft, Lore, Melee, Stealth and Vigor |

  Scenario: Six points are too few
    When Mira raises Endurance to 3 and Vigor to 3
    Then Mira cannot finish creation [spend-every-point]

  Scenario: Eight points are too many, and none of them is spent
    Then Mira cannot raise Endurance to 3, Vigor to 3 and Lore to 2 [cannot-afford]
    And Mira has Skill Points 7 and Endurance 0

  Scenario Outline: Descriptions, ancestry and class change no number
    When Mira sets <field> to "<text>"
    Then Mira's <field> is "<text>"
    And Mira has Skill Points 7, Endurance 0 and Maximum Health 1

    Examples:
      | field       | text               |
      | Concept     | A ferry guard      |
      | Appearance  | Tall and weathered |
      | Personality | Patient            |
      | Background  | Raised on a barge  |
      | Motivations | A quiet river      |
      | Ancestry    | Giant              |
      | Class       | Champion           |

  Scenario Outline: Each maximum is twice its skill plus the level, and starts full
    When Mira raises <spread>
    And Mira finishes creation
    Then Mira has Health <health>, Mana <mana> and Stamina <stamina>
    And Mira has Maximum Health <health>, Maximum Mana <mana> and Maximum Stamina <stamina>

    Examples:
      | spread                                         | health | mana | stamina |
      | Lore to 3, Craft to 3 and Melee                | 1      | 1    | 1       |
      | Endurance, Intellect to 2, Vigor to 3 and Lore | 3      | 5    | 7       |
      | Endurance to 2, Intellect to 3, Vigor and Lore | 5      | 7    | 3       |
      | Endurance to 3, Intellect, Vigor to 2 and Lore | 7      | 3    | 5       |

  Scenario: Play waits until creation is finished, but gear and grants do not
    Then the GM cannot give Mira a milestone [still-in-creation]
    And the GM cannot award Mira 5 money [still-in-creation]
    And Mira cannot take a safe rest [still-in-creation]
    And Mira cannot spend 1 mana [still-in-creation]
    But the GM can give Mira Lantern
    And the GM can grant Mira Lore 1

  Scenario: A house rule may give a class a feature
    Given the house rule:
      """
      [holdings.feature.each.sure-footed]
      when = "class == 'warden'"
      """
    When Mira sets Class to Warden
    Then Mira holds Sure-footed
    And Mira has Skill Points 7
