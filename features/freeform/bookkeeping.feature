Feature: Experience, money and downtime for any game
  There are no steps of creation and no prices. A spend is an amount and a note.

  Background:
    Given a freeform campaign
    And Ike begins creation

  Scenario: A new character is in play at once, and an award is experience unless it says otherwise
    When the GM awards Ike 12
    Then Ike has Experience 12, Money 0 and Downtime 0
    And Ike has nothing left to do

  Scenario: A spend is an amount and a note
    Given the GM awards Ike 12
    When the GM enters `spend Ike 7 experience --note "Drive 3"`
    Then Ike has Experience 5
    And Ike cannot spend 6 experience [cannot-afford]

  Scenario Outline: Two decimals are kept exactly, and a third is refused
    When the GM awards Ike 0.1 <pool>
    And the GM awards Ike 0.2 <pool>
    And Ike spends 0.05 <pool>
    Then Ike has <pool> 0.25
    And the GM cannot award Ike 0.125 <pool> [bad-amount]

    Examples:
      | pool       |
      | Experience |
      | Money      |

  Scenario: Downtime is given and spent in days
    Given the GM gives Ike 2 weeks of downtime
    When Ike spends 3d downtime
    Then Ike has Downtime 11 days

  Scenario: Money and gear change hands, and experience never does
    Given Moss begins creation
    And the GM awards Ike 10 money
    And the GM awards Ike 10 experience
    And Ike buys Torch for 2.50
    When Ike hands 5 money to Moss
    And Ike hands Torch to Moss
    Then Ike has Money 2.5
    And Moss has Money 5
    And Moss holds Torch
    But Ike cannot hand 1 experience to Moss [not-transferable]

  Scenario: A sale fetches half the list price, to the cent
    Given the GM enters `give Ike Watch price=7.50`
    When Ike sells Watch
    Then Ike has Money 3.75

  Scenario: A house rule adds a pool
    Given the house rule:
      """
      [pools.karma]
      """
    When the GM awards Ike 3 karma
    And Ike spends 1 karma
    Then Ike has Karma 2

  Scenario: A house rule lists gear, and its price is kept to the cent
    Given the house rule:
      """
      items.gear.each.torch = { price = "0.75" }
      """
    And the GM awards Ike 1 money
    When Ike buys Torch
    Then Ike has Money 0.25
    And Ike cannot buy Torch [cannot-afford]
