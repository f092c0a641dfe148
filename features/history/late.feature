Feature: Booking late
  An entry for an earlier session takes its place at the end of that session, and is judged there.
  What the table saw at the time does not change.

  Background:
    Given a freeform campaign
    And Kit begins creation
    And the GM enters `session One --date 2026-01-01`
    And the GM awards Kit 10
    And the GM enters `session Two --date 2026-02-01`
    And the GM awards Kit 20
    And we call that "the second award"

  Scenario: A forgotten award shows in story time, and not in record time
    When the GM awards Kit 5 for session 1
    Then Kit has Experience 35
    And at s1, Kit had Experience 10
    And at s1, corrected, Kit had Experience 15
    And at 2026-01-20, Kit had Experience 15
    And the log of Kit's Experience runs 10, 15, 35

  Scenario: It is judged against the sheet as it stood then
    Then Kit cannot spend 30 experience for session 1 [cannot-afford]

  Scenario: Later entries that it would break are its dependents
    Given Kit spends 30 experience
    And we call that "the spend"
    Then Kit cannot spend 1 experience for session 1 [has-dependents]
    And the refusal names exactly "the spend"
    When the GM enters `spend Kit 1 experience --for s1 --cascade`
    Then Kit has Experience 29

  Scenario: Nothing is booked for a session before the character existed
    Given Rue begins creation
    Then the GM cannot award Rue 5 for session 1 [not-yet-created]

  Scenario: Whoever was there gets their share, though they have retired since
    Given Kit retires
    When the GM awards all 5 for session 1
    Then Kit has Experience 35

  Scenario: It is priced under the rules of its day, and named in their words
    Given the table adopts rules that rename Experience to Renown
    When the GM awards Kit 5 for session 1
    Then Kit has Renown 35

  Scenario: One share of a late award is undone by itself
    Given the GM enters `new Rue --for s1`
    And the GM awards everyone 5 for session 1
    And we call Rue's part of that "her share"
    When the GM undoes "her share"
    Then Kit has Experience 35
    And Rue has Experience 0

  Scenario: An entry is moved to the session that it belongs to, and back
    When the GM moves "the second award" to session 1
    Then at s1, corrected, Kit had Experience 30
    And at s1, Kit had Experience 10
    When the GM undoes their last command
    Then at s1, corrected, Kit had Experience 10

  Scenario: A spend cannot be moved to before the points were earned
    Given Kit spends 25 experience
    And we call that "the spend"
    Then moving "the spend" to session 1 is refused [cannot-afford]

  Scenario: A session's date in the story is a point
    Given the GM enters `session Three --date 2026-03-01 --game-date "Midsummer, 312"`
    And the GM awards Kit 1
    Then at "Midsummer, 312", Kit had Experience 31
    And at "before Midsummer, 312", Kit had Experience 30
