Feature: Points in time
  A point is an entry, the end of a session or the end of a day. It shows what the table saw then,
  or, corrected, what they would have seen had today's corrections been known.

  Background:
    Given a talent campaign
    And Bo is a ready-made character
    And the GM enters `session "The ford" --date 2026-05-01 --game-date "Midsummer, 312"`
    And we call that "the first session"
    And the GM awards Bo 20
    And we call that "the award"
    And the GM enters `session "The siege of Harn" --date 2026-05-08`
    And the GM gives Bo 2 weeks of downtime
    And Ann records that Bo raises Swords to 7

  Scenario Outline: Each kind of point
    Then at <point>, Bo had Swords <rank> and Advancement Points <points>

    Examples:
      | point              | rank | points |
      | s0                 | 5    | 0      |
      | "the award"        | 5    | 20     |
      | s1                 | 5    | 20     |
      | 2026-05-07         | 5    | 20     |
      | 2026-05-08         | 7    | 7      |
      | "before the siege" | 5    | 20     |
      | "the siege"        | 7    | 7      |

  Scenario: The past stays as the table saw it
    When the GM undoes "the award" with its dependents
    Then at s1, Bo had Advancement Points 20
    But at s1, corrected, Bo had Advancement Points 0

  Scenario: A point inside a command means that command's end
    Given the GM gives Bo 1 week of downtime
    And Bo raises Bows
    And we call the first entry of that "the training"
    Then at "the training", Bo had Bows 6

  Scenario: The difference between two points
    Then from s1 to now, Bo changed only in Swords +5 → +7, Swords Rating 12 → 14 and Advancement Points 20 → 7

  Scenario: The real date and the game's date are both kept, and a secret stays out of the recap
    Given the GM enters `note "The ferryman is a spy" --secret --for s1`
    Then the story of session 1, 2026-05-01 or Midsummer, 312, is:
      """
      Bo is awarded 20 advancement points
      """

  Scenario: Late bookkeeping is listed under its session, and does not change what the table saw
    When the GM awards Bo 3 for session 1
    And we call that "the late award"
    Then the log with `session=s1` lists "the award" and "the late award"
    And at s1, Bo had Advancement Points 20

  Scenario: A session's date is amended, and its entries follow
    When the GM amends "the first session" so that the GM enters `session --date 2026-04-24`
    Then at 2026-04-24, Bo had Advancement Points 20

  Scenario Outline: The log is filtered
    Given Ann records that Bo loses 1 hit points
    And we call that "the wound"
    Then the log with `<filter>` lists "the wound"
    And the log with `<filter>` omits "the award"

    Examples:
      | filter         |
      | author=Ann     |
      | session=s2     |
      | kind=gauge     |
      | key=hit-points |
      | after=s1       |
