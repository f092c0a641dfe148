Feature: The crew
  A crew has its own sheet and its own advancement, and its members' rules read it.

  Background:
    Given a blades campaign
    And the GM makes Crows, a crew
    And Crows takes Second Story, Prowess Training, Quarters, Workshop and Vault
    And Crows finishes creation
    And Nadja is a ready-made character
    And Nadja joins Crows

  Scenario: It begins at Tier 0 with strong hold and 2 coin
    Then Crows has Tier 0, Rep 0, Coin 2 and Coin Limit 8
    And Crows's hold is "Strong"
    And Nadja has Coin 0

  Scenario Outline: A score earns 2 rep, and 1 more or less for each Tier of difference
    Given the GM grants Crows Tier to <tier>
    When the GM enters `payoff Crows 6 <target>`
    Then Crows has Rep <rep> and Coin 8

    Examples:
      | tier | target  | rep |
      | 1    | 3       | 4   |
      | 3    | 1       | 0   |
      | 4    | 0       | 0   |
      | 1    | 3 quiet | 0   |

  Scenario: Turf shortens the rep track, which stops when it is full
    Given the GM awards Crows 3 turf
    When the GM enters `payoff Crows 0 3`, 2 times
    Then Crows has Rep 9 and Rep Needed 9
    And the GM cannot award Crows 4 turf [most-turf]

  Scenario: Strong hold buys a Tier for 8 coin each, and weak hold becomes strong
    Then the GM cannot enter `develop Crows` [needs-rep]
    When the GM awards Crows 12 rep
    Then the GM cannot enter `develop Crows` [cannot-afford]
    When the GM awards Crows 6 coin
    And the GM enters `develop Crows`
    Then Crows has Tier 1, Rep 0, Coin 0 and Tier Cost 16
    And Crows's hold is "Weak"
    When the GM awards Crows 12 rep
    And the GM enters `develop Crows`
    Then Crows has Tier 1 and Rep 0
    And Crows's hold is "Strong"

  Scenario: Losing weak hold loses a Tier
    Given the GM grants Crows Tier to 1
    When the GM enters `lose-hold Crows`, 2 times
    Then Crows has Tier 0
    And the GM cannot enter `lose-hold Crows` [nothing-to-lose]

  Scenario: The book's example: 7 heat and 4 more are a wanted level and 2 heat
    Given the GM enters `heat Crows 7`
    Then the GM cannot award Crows 4 heat [most-heat]
    When the GM enters `heat Crows 4`
    Then Crows has Heat 2 and Wanted Level 1
    When the GM enters `incarceration Crows`
    Then Crows has Heat 0 and Wanted Level 0

  Scenario: The wanted level stops at 4, and the rep needed at 6
    Given the GM grants Crows Fiends and Patron
    When the GM enters `heat Crows 46`
    Then Crows has Wanted Level 4, Rep Needed 8 and Tier Cost 4
    When the GM awards Crows 5 turf
    Then Crows has Rep Needed 6

  Scenario: An advance is an ability or two upgrade boxes, and members stash Tier + 2
    Given the GM awards Crows 20
    And the GM grants Crows Tier to 1
    When Crows takes Patron
    And the GM enters `upgrades Crows`
    Then Crows cannot take Composed [cannot-afford]
    And Crows can take Gang (Thugs)
    When the GM enters `profits all`
    Then Nadja has Stash 3

  Scenario: Mastery lifts the cap on actions from 3 to 4
    Given the GM awards Nadja 12 prowess xp
    And Nadja raises Skirmish
    Then Nadja cannot raise Skirmish [at-cap]
    When the GM grants Crows Mastery
    Then Nadja can raise Skirmish

  Scenario: A member's fourth dot rests on the crew's Mastery, and if it is kept their sheet says so
    Given the GM awards Nadja 12 prowess xp
    And the GM grants Crows Mastery
    And Nadja raises Skirmish to 4
    When the GM takes back the grant to Crows, keeping what rested on it
    Then Nadja has Skirmish 4
    And Nadja is reminded of "above its cap of 3"

  Scenario: Upgrades serve members for as long as they belong
    Given the GM grants Crows Composed and Hardened
    When the GM enters `training Nadja prowess insight`
    Then Nadja has Prowess XP 2, Insight XP 1, Maximum Stress 10 and Trauma Limit 5
    When Nadja leaves
    Then Nadja has Maximum Stress 9 and Prowess XP 2

  Scenario: War leaves one free activity
    Given the GM enters `grant Crows faction:Watch=-3 --note War`
    When the GM enters `begin-downtime Nadja`
    Then Nadja has Activities 1

  Scenario: Deadly gives each member one dot
    Then the GM cannot enter `deadly-dot Nadja hunt` [not-deadly]
    When the GM grants Crows Deadly
    And the GM enters `deadly-dot Nadja hunt`
    Then Nadja has Hunt 2
    And the GM cannot enter `deadly-dot Nadja prowl` [already-done]
