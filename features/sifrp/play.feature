Feature: Playing the published game
  Whatever is not said here is as in chronicle.

  Background:
    Given a sifrp campaign
    And Maelis is a ready-made character
    And the GM gives Maelis 10 weeks of downtime

  Scenario Outline: Every rank costs 30
    Given the GM grants Maelis <trait> <from>
    When Maelis raises <trait> with a teacher of rank 7
    Then that costs 30 experience
    And that takes 1 week

    Examples:
      | trait               | from |
      | Will                | 1    |
      | Will                | 2    |
      | Will                | 6    |
      | Language (Dothraki) | 0    |

  Scenario: A specialty still costs 10 a rank
    When Maelis raises Will (Courage) to 2
    Then that costs 20 experience

  Scenario: A destiny point costs 50 experience
    When Maelis buys a destiny point, 4 times
    Then Maelis has Destiny 9, Destiny Earned 4 and Experience 40
    And Maelis cannot buy a destiny point [cannot-afford]

  Scenario: Age no longer limits benefits
    When Maelis takes Lucky, Wealthy, Sponsor and Famous
    Then Maelis has Destiny 1 and Destiny Invested 4

  Scenario: Drawbacks may outnumber benefits, and earn nothing
    When Maelis takes Nemesis and Craven
    Then Maelis has Destiny 5

  Scenario: Blood of Heroes lifts the limit of 7, for its own ability only
    Given the GM grants Maelis Fighting 7 and Will 7
    Then Maelis cannot raise Fighting [at-cap]
    And Maelis cannot take Blood of Heroes [needs-choice]
    When Maelis takes Blood of Heroes (Fighting)
    And Maelis raises Fighting, rolling 1
    Then Maelis has Fighting 8
    And Maelis cannot raise Will [at-cap]

  Scenario: Joining the Night's Watch returns the point invested in Heir
    Given Maelis takes Heir
    When Maelis takes Brother of the Night's Watch
    Then Maelis lacks Heir
    And Maelis has Destiny 4 and Destiny Invested 1

  Scenario: Glory is awarded and spent
    When the GM awards Maelis 2 glory
    And Maelis spends 1 glory
    Then Maelis has Glory 1

  Scenario: Only the Landed buy Status
    Then Maelis cannot raise Status [needs-land]
    When Maelis takes Sponsor and Landed
    And Maelis raises Status with a teacher of rank 3
    Then that costs 30 experience

  Scenario Outline: A price may be named in any of the eight coins, and is paid in whole stars
    Given the GM awards Maelis 1 dragon
    When Maelis buys Trinket for <price>
    Then that costs <stars> stars

    Examples:
      | price           | stars |
      | 16 halfpennies  | 1     |
      | 9 pennies       | 2     |
      | 8 half-groats   | 2     |
      | 6 groats        | 3     |
      | 4 stars         | 4     |
      | 1 stag          | 7     |
      | 1 moon          | 49    |
      | 1 dragon        | 1470  |

  Scenario Outline: Of Athletics, only Run adds to Movement
    Given the GM grants Maelis Athletics <athletics> and Athletics (Run) <run>
    When the GM gives Maelis Trophies with bulk <bulk>
    Then Maelis has Movement <movement> and Sprint <sprint>

    Examples:
      | athletics | run | bulk | movement | sprint |
      | 1         | 0   | 0    | 3        | 12     |
      | 4         | 1   | 0    | 4        | 16     |
      | 4         | 2   | 0    | 5        | 20     |
      | 4         | 4   | 0    | 6        | 24     |
      | 4         | 0   | 1    | 4        | 15     |
      | 4         | 0   | 2    | 3        | 10     |
      | 4         | 3   | 3    | 4        | 13     |
      | 4         | 0   | 10   | 1        | 1      |
