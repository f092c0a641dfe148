Feature: Repairing sessions
  Sessions are numbered as the story runs. One that was missed can be put in, and one that was
  entered twice can be taken out.

  Background:
    Given a freeform campaign
    And Kit begins creation
    And the GM enters `session One --date 2026-01-01`
    And the GM awards Kit 10
    And the GM enters `session Two --date 2026-02-01`
    And the GM awards Kit 20

  Scenario Outline: A session that would make time run backwards, or repeats the last, is refused
    Then the GM cannot enter `<command>` [<rule>]

    Examples:
      | command                                   | rule                 |
      | session Missed --date 2026-01-15          | session-out-of-order |
      | session Missed --date 2026-02-15 --after 1 | session-out-of-order |
      | session Missed --after s1                 | bad-input            |
      | session two --date 2026-02-01             | repeated-session     |
      | amend s1 session --date 2026-03-01        | session-out-of-order |

  Scenario: Untitled sessions are never repeats
    Given the GM enters `session --date 2026-03-01`
    Then the GM can enter `session --date 2026-03-01`

  Scenario: A missed session goes in by its date, and today's entries still belong to the newest
    When the GM enters `session Missed --date 2026-01-15 --after s1`
    Then the receipt remarks "s2 is now s3"
    When the GM awards Kit 1 for session 2
    And the GM awards Kit 100
    And the GM awards Kit 2 for session 1
    Then the sessions are One, Missed and Two
    And the log of Kit's Experience runs 10, 12, 13, 33, 133
    And at Missed, Kit had Experience 13
    And at 2026-01-14, Kit had Experience 12
    And at s1, Kit had Experience 10

  Scenario: A session that has entries is removed only when the GM says what becomes of them
    Given the GM enters `session Three --date 2026-03-01`
    And the GM awards Kit 4
    Then the GM cannot enter `undo s2` [session-not-empty]
    When the GM enters `undo s2 --keep`
    Then the receipt remarks "s3 is now s2"
    And the sessions are One and Three
    And at s1, corrected, Kit had Experience 30
    And at s1, Kit had Experience 10
    When the GM redoes their last undo
    And the GM enters `undo Two --cascade`
    Then Kit has Experience 14

  Scenario: A session that was amended is removed whole
    Given the GM enters `amend s2 session Second`
    When the GM enters `undo s2 --cascade`
    Then the sessions are One

  Scenario: What counts once a session follows its session through a renumbering
    Given a second campaign, of talent
    And Bo is a ready-made character
    And the GM enters `session One --date 2026-01-01`
    And the GM enters `session Two --date 2026-02-01`
    And Bo answers yes to explored
    When the GM enters `session Missed --date 2026-01-15 --after s1`
    Then Bo cannot answer yes to explored [already-done]
    And Bo can answer yes to explored for session 2

  Scenario: Entries that move to another session are judged again
    Given a second campaign, of talent
    And Bo is a ready-made character
    And the GM begins a session
    And Bo answers yes to explored
    And the GM begins a session
    And Bo answers yes to explored
    And we call that "the second answer"
    When the GM enters `undo s2 --keep`
    Then the receipt says that "the second answer" is kept
    And the audit finds no fault

  Scenario: What needed someone to be there rests on the session's attendance
    Given a second campaign, of talent
    And Bo is a ready-made character
    And Kit is a ready-made character
    And the GM begins a session
    And Bo answers yes to explored
    Then the GM cannot enter `amend s1 session --with Kit` [has-dependents]
