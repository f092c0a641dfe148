Feature: Gear and spells
  There is no catalogue: gear and spells are agreed with the GM.

  Background:
    Given a milestone campaign
    And Mira is a ready-made character
    And the GM enters `give Mira Leather kind=armor damage-reduction=1`
    And the GM enters `give Mira Shield kind=shield damage-reduction=2`

  Scenario: Armor and a shield count while equipped, and their reductions add
    Then Mira has Damage Reduction 0
    When Mira equips Leather and Shield
    Then Mira has Damage Reduction 3
    When Mira unequips Shield
    Then Mira has Damage Reduction 1

  Scenario Outline: One armor and one shield at a time
    Given Mira equips Leather and Shield
    When the GM enters `give Mira Spare kind=<kind> damage-reduction=3`
    Then Mira cannot equip Spare [equip-limit]

    Examples:
      | kind   |
      | armor  |
      | shield |

  Scenario: Added damage is shown on the weapon
    When the GM enters `give Mira Spear kind=weapon added-damage=2`
    Then Mira's Spear shows added damage 2

  Scenario: A spell states its own cost and effect, and is not gear
    When the GM enters `give Mira Spark kind=spell cost="1 mana" effect="Lights a fire"`
    Then Mira's Spark shows cost: 1 mana and effect: Lights a fire
    And Mira cannot equip Spark [not-gear]

  Scenario: Money buys at the price agreed, and a sale fetches half the list price
    Given the GM awards Mira 10 money
    And the GM enters `give Mira Lamp price=8`
    Then Mira cannot buy Mule for 11 [cannot-afford]
    When Mira buys Rope for 3
    And Mira sells Lamp
    Then Mira has Money 11
    And Mira holds Rope

  Scenario: An ancestry's feature is made up like gear, and changes no number
    When the GM enters `give Mira Darkvision kind=feature effect="Sees in the dark"`
    Then Mira holds Darkvision
    And Mira's sheet mentions "sees in the dark"
    And Mira has Skill Points 0
    But Mira cannot equip Darkvision [not-gear]

  Scenario: Armor that is bought protects like armor that is given
    Given the GM awards Mira 30 money
    When the GM enters `buy Mira "Ring mail" kind=armor damage-reduction=2 --price 30`
    And Mira equips "Ring mail"
    Then Mira has Damage Reduction 2 and Money 0
