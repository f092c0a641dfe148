Feature: Making a character
  Creation needs a heritage, six attributes, 6 General and 2 Combat skills marked as Trained, and one knack.

  Background:
    Given a talent campaign
    And Bo begins creation

  Scenario: Each need is named until it is met
    Then Bo cannot finish creation [needs-heritage]
    When Bo sets Heritage to human
    Then Bo cannot finish creation [needs-attributes]
    When Bo assigns STR 15, AGI 14, CON 13, INT 12, RES 10 and POI 8
    And Bo marks Athletics, Stealth, Riding, Awareness, Survival and Swords
    Then Bo cannot finish creation [needs-general-skills]
    When Bo marks Persuasion
    Then Bo cannot finish creation [needs-combat-skills]
    When Bo marks Bows
    Then Bo cannot finish creation [needs-knack]
    When Bo takes Tough
    And Bo finishes creation
    Then Bo has Hit Points 15, Advancement Points 0 and Downtime 0

  Scenario: The steps may be taken in any order
    When Bo takes Fleet
    And Bo marks Swords, Bows, Athletics, Stealth, Riding, Awareness, Survival and Persuasion
    And Bo assigns POI 15, RES 14, INT 13, CON 12, AGI 10 and STR 8
    And Bo sets Heritage to human
    And Bo finishes creation
    Then Bo has Swords Rating 9, Leverage 15 and Movement 12

  Scenario Outline: The concept is free text
    When Bo sets <field> to "<text>"
    Then Bo's <field> is "<text>"

    Examples:
      | field      | text              |
      | Concept    | A disgraced guard |
      | Role       | Keeps the peace   |
      | Motivation | Debt              |
      | Goals      | An inn            |
      | Origin     | The coast         |
      | Childhood  | Hungry            |

  Scenario Outline: A heritage brings its own gift, which is not the creation knack
    When Bo sets Heritage to <heritage>
    Then Bo holds <gift>
    And Bo cannot take <another> [not-for-sale]
    But Bo can take Tough

    Examples: Assumed
      | heritage | gift        | another     |
      | human    | Adaptable   | Stone Blood |
      | dwarf    | Stone Blood | Long View   |
      | elf      | Long View   | Broad Back  |
      | orc      | Broad Back  | Adaptable   |

  Scenario: Another heritage takes the first one's gift away
    Given Bo sets Heritage to dwarf
    When Bo sets Heritage to elf
    Then Bo lacks Stone Blood
    And Bo cannot set Heritage to dragon [unknown-heritage]

  Scenario: With nothing rolled, the scores are the Array, once
    Then Bo cannot assign STR 18, AGI 14, CON 13, INT 12, RES 10 and POI 8 [wrong-scores]
    And Bo cannot assign STR 15, AGI 15, CON 13, INT 12, RES 10 and POI 8 [wrong-scores]
    And Bo cannot assign STR 15 and AGI 14 [missing-scores]
    When Bo assigns STR 8, AGI 10, CON 12, INT 13, RES 14 and POI 15
    Then Bo cannot assign STR 15, AGI 14, CON 13, INT 12, RES 10 and POI 8 [already-done]
    And Bo cannot roll for attributes [already-assigned]
    And Bo cannot raise STR [not-for-sale]

  Scenario: Each rolled score is the best three of 4d6, and the six are rolled once
    When Bo rolls 6,6,6,1, 1,1,1,1, 2,3,4,5, 4,4,4,4, 2,6,5,2, 3,1,3,2 for attributes
    Then Bo cannot roll for attributes [already-rolled]
    And Bo cannot assign STR 15, AGI 14, CON 13, INT 12, RES 10 and POI 8 [wrong-scores]
    But Bo can assign STR 3, AGI 18, CON 12, INT 12, RES 13 and POI 8

  Scenario: The roll takes 24 real faces
    Then Bo cannot roll 6, 6, 6, 1 for attributes [bad-dice]
    And Bo cannot roll 7,6,6,1, 1,1,1,1, 2,3,4,5, 4,4,4,4, 2,6,5,2, 3,1,3,2 for attributes [bad-dice]

  Scenario: The GM may insist on an Array
    Given the house rule:
      """
      [settings]
      array = [16, 14, 12, 12, 10, 6]
      array-only = true
      """
    Then Bo cannot roll for attributes [array-only]
    But Bo can assign STR 16, AGI 14, CON 12, INT 12, RES 10 and POI 6

  Scenario: Six General and two Combat skills are Trained, and no more
    When Bo marks Athletics, Stealth, Riding, Awareness, Survival, Persuasion, Swords and Bows
    Then Bo has Athletics 5, Swords 5 and History 0
    And Bo cannot mark History [general-marks]
    And Bo cannot mark Axes [combat-marks]

  Scenario: Sorcery and Secondary skills are never marked, and no skill is marked twice
    Given Bo takes Alchemist
    And Bo marks Swords
    Then Bo cannot mark Illusion [trainable]
    And Bo cannot mark Alchemy [trainable]
    And Bo cannot mark Swords [already-done]

  Scenario: One knack is free, and skills are not bought in creation
    When Bo takes Tough
    Then Bo cannot take Fleet [one-knack]
    And Bo cannot raise Swords [not-for-sale]

  Scenario: Play waits until creation is finished
    Given the GM begins a session
    Then Bo cannot answer yes to participated [still-in-creation]
    And the GM cannot award Bo 1 [still-in-creation]
    And the GM cannot give Bo 1 week of downtime [still-in-creation]
