Feature: A house
  In chronicle, a house has a sheet of its own, and coin can be invested in it.

  Background:
    Given a chronicle campaign
    And the GM makes Emberfell, a house

  Scenario: Starting coin may be invested, and does not count as a possession
    Given Ash begins creation
    And Ash sets Age to 16
    And Ash sets Background Event to 5
    And Ash rolls 1, 1 for coin
    When Ash hands 1 dragon to Emberfell
    Then Emberfell has Coin 1470
    And Ash cannot finish creation [spend-half]

  Scenario: A character belongs to one house at a time
    Given Ash is a ready-made character
    And the GM makes Tarrow, a house
    When Ash joins Emberfell
    And Ash joins Tarrow
    Then Ash belongs to Tarrow
    When Ash leaves
    Then Ash belongs to nothing

  Scenario: Nobody belongs to a person or a purse
    Given Ash is a ready-made character
    And Bay is a ready-made character
    And the GM makes Purse, a stash
    Then Ash cannot join Bay [not-joinable]
    And Ash cannot join Purse [not-joinable]

  Scenario: A house has its own descriptions
    When Emberfell sets Words to "Embers Endure"
    Then Emberfell's Words is "Embers Endure"
    But Emberfell cannot set Age to 300 [other-sheet]
