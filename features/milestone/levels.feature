Feature: Levels and resources
  The GM gives levels as story milestones. A level brings 2 skill points and refills nothing.

  Background:
    Given a milestone campaign
    And Mira is a ready-made character

  Scenario: There are no experience points
    Then the GM cannot award Mira 100 [no-experience]
    And the refusal mentions "milestone"
    And the GM cannot award Mira 2 skill points [closed-pool]
    And Mira cannot raise Level [not-for-sale]

  Scenario: A level adds 1 to each maximum and refills nothing
    Given Mira loses 3 health
    When the GM gives Mira a milestone
    Then Mira has Level 2 and Skill Points 2
    And Mira has Maximum Health 6, Maximum Mana 4 and Maximum Stamina 8
    And Mira has Health 2, Mana 3 and Stamina 7

  Scenario: A point in a linked skill adds 2 more to its maximum
    Given the GM gives Mira a milestone
    When Mira raises Endurance and Intellect
    Then that costs 2 skill points
    And Mira has Maximum Health 8, Health 5, Maximum Mana 6 and Mana 3

  Scenario: The cap holds in play, and so does the count of points
    Given the GM gives Mira a milestone
    Then Mira cannot raise Vigor to 4 [at-cap]
    And Mira cannot raise Lore to 3 [cannot-afford]
    But Mira can raise Lore to 2

  Scenario: Unspent points wait, and do not hold up the next milestone
    When the GM gives Mira a milestone
    Then Mira is reminded of "skill points"
    When the GM gives Mira a milestone
    Then Mira has Level 3 and Skill Points 4

  Scenario: From level 18 there is nothing left to buy, and levels go on
    Given the GM gives Mira a milestone, 16 times
    And Mira raises Endurance to 3, Intellect to 3, Agility to 3, Awareness to 3, Craft to 3 and Lore to 3
    And Mira raises Deception to 3, Influence to 3, Marksmanship to 3, Melee to 3, Stealth to 3 and Survival to 3
    Then Mira has Level 17 and Skill Points 0
    When the GM gives Mira a milestone
    Then Mira has Level 18, Skill Points 2 and Maximum Health 24
    And Mira has nothing left to do

  Scenario: A safe rest restores all three pools to today's maximums
    Given Mira loses 4 health
    And Mira spends 3 mana
    And Mira spends 1 stamina
    And the GM gives Mira a milestone
    When Mira takes a safe rest
    Then Mira has Health 6, Mana 4 and Stamina 8

  Scenario: A pool stays between 0 and its maximum
    Then Mira cannot spend 4 mana [cannot-afford]
    When Mira loses 99 health
    Then Mira has Health 0
    When Mira regains 99 health
    Then Mira has Health 5

  Scenario: A pool never stays above a maximum that falls
    When the GM grants Mira Vigor 1
    Then Mira has Maximum Stamina 3 and Stamina 3
    When the GM grants Mira Vigor 3
    Then Mira has Maximum Stamina 7 and Stamina 3

  Scenario: A milestone for all goes to those at the session
    Given Tam is a ready-made character
    And the GM begins a session with Tam
    When the GM gives all a milestone
    Then Tam has Level 2
    And Mira has Level 1

  Scenario: The points and the cap are settings
    Given the house rule:
      """
      [settings]
      starting-points = 9
      points-per-level = 3
      skill-cap = 4
      """
    When the GM gives Mira a milestone
    And Tam begins creation
    Then Tam has Skill Points 9
    And Mira has Skill Points 3
    And Mira can raise Vigor to 4
