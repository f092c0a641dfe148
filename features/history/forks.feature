Feature: Forks
  A fork is a copy to play on. A merge judges each of its commands again, as if it had been played at home.

  Background:
    Given a freeform campaign
    And Kit begins creation
    And the GM enters `session One --date 2026-01-01`
    And the GM awards Kit 10
    And we call that "the award"
    And the GM makes a fork

  Scenario: An evening with no network, while someone writes at home
    Given on the fork:
      """
      session Two --date 2026-01-08
      new Rue
      award everyone 5
      award Rue 20 money
      transfer Rue Kit 8 money
      """
    And Sol begins creation
    And Kit spends 3 experience
    Then the fork differs for Kit, Rue and Sol
    When the GM merges the fork
    Then Kit has Experience 12 and Money 8
    And Rue has Experience 5 and Money 12
    And Sol has Experience 0
    And merging again adds nothing
    And the audit finds no fault

  Scenario: The same points spent in both places
    Given on the fork:
      """
      spend Kit 10 experience
      award Kit 1 money
      """
    And Kit spends 9 experience
    Then the merge is refused, naming "Kit spends 10 experience"
    When the GM merges the fork, skipping what was named
    Then Kit has Experience 1 and Money 1
    And merging again adds nothing

  Scenario: The GM keeps both spends, as a debt
    Given on the fork:
      """
      spend Kit 10 experience
      """
    And Kit spends 9 experience
    When the GM merges the fork, keeping what does not fit
    Then Kit has Experience -9
    And the audit finds no fault

  Scenario: A fork's command goes at the end of its session, and may break what came later at home
    Given on the fork:
      """
      award Kit 1 money
      spend Kit 5 experience
      """
    And the GM enters `session Two --date 2026-01-08`
    And Kit spends 8 experience
    Then the merge is refused, naming "Kit spends 5 experience"

  Scenario: One session begun on both sides is one, and another goes in by its date
    Given on the fork:
      """
      session Two --date 2026-01-08
      award Kit 1
      session Three --date 2026-01-15
      award Kit 2
      """
    And the GM enters `session three --date 2026-01-15`
    And the GM awards Kit 4
    When the GM merges the fork
    Then the sessions are One, Two and three
    And the log of Kit's Experience runs 10, 11, 15, 17
    And merging again adds nothing

  Scenario: A key that both sides used counts once
    Given on the fork:
      """
      award Kit 5 --key bonus
      """
    And the GM enters `award Kit 5 --key bonus`
    Then merging again adds nothing

  Scenario: Corrections come too
    Given on the fork:
      """
      amend 4 award Kit 7
      award Kit 100
      undo
      """
    When the GM merges the fork
    Then Kit has Experience 7
    And at s1, corrected, Kit had Experience 7

  Scenario: One entry amended differently on each side
    Given on the fork:
      """
      amend 4 award Kit 7
      """
    And the GM amends "the award" so that the GM awards Kit 8
    Then the merge is refused, naming "Kit is awarded 7 experience"

  Scenario: Two characters of one name
    Given on the fork:
      """
      new Rue
      award Rue 5
      """
    And Rue begins creation
    Then the merge is refused, naming "Rue is created" and "Rue is awarded 5 experience"
    When Rue sets name to Ruth
    And the GM merges the fork
    Then Rue has Experience 5
    And Ruth has Experience 0

  Scenario: A merge is undone as one act
    Given on the fork:
      """
      session Two --date 2026-01-08
      undo 4
      new Rue
      award everyone 5
      """
    And we note down every sheet
    When the GM merges the fork
    And the GM undoes their last command
    Then every sheet is as we noted
    And the sessions are One
