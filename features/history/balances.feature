Feature: Balances can be trusted
  Every pool is the sum of its entries, and one price holds everywhere.

  Background:
    Given a chronicle campaign
    And Wyl is a ready-made character
    And the GM begins a session
    And the GM gives Wyl 8 weeks of downtime

  Scenario: A pool's statement adds up
    Given the GM awards Wyl 15
    And Wyl raises Fighting (Axes)
    And the GM awards Wyl 100
    And the GM undoes their last command
    Then the statement of Wyl's experience ends with:
      | change | balance | entry                                              |
      | +15    | 255     | Wyl is awarded 15 experience                       |
      | -10    | 245     | Wyl raises Fighting (Axes) 0 → 1 for 10 experience |

  Scenario: A gauge's statement shows where it stopped
    Given Wyl loses 10 health
    Then the statement of Wyl's health ends with:
      | change | balance | entry               |
      | -10    | -4      | Wyl loses 10 health |
      | +4     | 0       | Health stops at 0   |

  Scenario: Preview, charge and refund give one price, even after the price has changed
    When the GM enters `raise Wyl fighting-axes --dry-run`
    Then that costs 10 experience
    When Wyl raises Fighting (Axes)
    Then that costs 10 experience
    When the house rule:
      """
      settings.specialty-step-cost = 25
      """
    And the GM refunds Wyl Fighting (Axes) 0
    Then Wyl has Experience 240

  Scenario: A repeated request is credited once
    Given GM records that the GM awards Wyl 5 under the key bonus
    When GM records that the GM awards Wyl 5 under the key bonus
    Then Wyl has Experience 245
    And the GM cannot enter `award Wyl 6 --key bonus` [key-reused]

  Scenario: Two simultaneous requests for one rank are charged once
    When two devices ask at the same moment that Wyl raises Fighting (Axes) to 1
    Then Wyl has Fighting (Axes) 1 and Experience 230

  Scenario: A fraction is refused where it cannot be kept
    Then the GM cannot award Wyl 0.5 [bad-amount]

  Scenario: A fraction is kept exactly where it can
    Given the house rule:
      """
      pools.experience.decimals = 1
      """
    When the GM awards Wyl 0.1, 3 times
    Then Wyl has Experience 240.3

  Scenario Outline: Any legal order comes to one total
    When Wyl raises <first> with a teacher of rank 5
    And Wyl raises <second> with a teacher of rank 5
    Then Wyl has Fighting 4, Will 3, Experience 190 and Downtime 35

    Examples:
      | first             | second            |
      | Fighting to 4     | Will              |
      | Will and Fighting | Fighting          |
      | Fighting          | Fighting and Will |

  Scenario: Two weeks of three give nothing yet
    When Wyl trains Fighting for 2 weeks, rolling 4
    Then Wyl has Fighting 2, Experience 240 and Downtime 42
    When Wyl raises Fighting
    Then that takes 1 week
