Feature: Changing the rules in mid-campaign
  An adoption governs what comes after it. Each house rule here is a whole file, which extends the game's pack.

  Background:
    Given a milestone campaign
    And Mira is a ready-made character

  Scenario: Earlier entries keep their prices, and later ones pay the new
    Given the GM gives Mira a milestone
    And Mira raises Lore
    And the house rule:
      """
      traits.skill.price.skill-points = "next"
      """
    Then Mira has Lore 1 and Skill Points 1
    And Mira cannot raise Lore [cannot-afford]
    But Mira can raise Craft

  Scenario: Derived values follow the new formula, and a gauge never stays above its maximum
    When the house rule:
      """
      pools.health.max = "endurance + level"
      pools.mana.max = "intellect * 5"
      """
    Then Mira has Maximum Health 3, Health 3, Maximum Mana 5 and Mana 3

  Scenario: A character past a new limit keeps what they have, and is flagged
    When the house rule:
      """
      settings.skill-cap = 2
      """
    And the GM gives Mira a milestone
    Then Mira has Vigor 3
    And Mira is reminded of "vigor 3 is above its cap of 2"
    And Mira cannot raise Endurance [at-cap]
    But Mira can raise Melee

  Scenario: A new limit refuses only what makes a breach worse
    When the house rule:
      """
      [limits.one-mastery]
      count = "ranked(skill, 2) + ranked(skill, 3)"
      at-most = 1
      say = "Only one skill may pass +1."
      """
    And the GM gives Mira a milestone
    Then Mira cannot raise Melee [one-mastery]
    But Mira can raise Endurance
    And Mira can raise Lore

  Scenario: A new trait starts where its family does, and a new pool is empty
    When the house rule:
      """
      traits.skill.each.sailing = {}
      pools.renown = {}
      """
    And the GM gives Mira a milestone
    And Mira raises Sailing
    Then Mira has Sailing 1 and Renown 0

  Scenario: Starting points are given once, so new ones reach only new characters
    Given Tam begins creation
    When the house rule:
      """
      settings.starting-points = 9
      """
    And Wren begins creation
    Then Tam has Skill Points 7
    And Wren has Skill Points 9

  Scenario: An adoption is undone like any entry, unless something rests on it
    Given the house rule:
      """
      settings.skill-cap = 4
      """
    When the GM undoes that
    And the GM gives Mira a milestone
    Then Mira cannot raise Vigor [at-cap]
    When the GM enters `redo 11`
    And Mira raises Vigor
    Then the GM cannot enter `undo 11` [has-dependents]

  Scenario: Going back to the book is an adoption too
    Given the house rule:
      """
      settings.points-per-level = 5
      """
    And the GM gives Mira a milestone
    When the table goes back to the book
    And the GM gives Mira a milestone
    Then Mira has Skill Points 7
