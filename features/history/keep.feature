Feature: Keeping dependents
  The GM can let later entries stand as they were decided. They are marked until they pass again.

  Background:
    Given a freeform campaign
    And Kit begins creation
    And the GM begins a session
    And the GM awards Kit 100
    And we call that "the prize"
    And the GM awards Kit 10
    And we call that "the bonus"
    And Kit spends 90 experience
    And we call that "the spend"

  Scenario: The refusal offers both ways on
    Then amending "the prize" so that the GM awards Kit 50 is refused [has-dependents]
    And the refusal mentions "--cascade"
    And the refusal mentions "--keep"

  Scenario: A kept spend leaves a debt, which cannot be made worse
    When the GM amends "the prize" so that the GM awards Kit 50, keeping its dependents
    Then the receipt says that "the spend" is kept
    And Kit has Experience -30
    And Kit cannot spend 1 experience [cannot-afford]
    And undoing "the bonus" is refused [has-dependents]
    And the GM can award Kit 1
    And the audit finds no fault
    And the audit lists "the spend" as kept, by GM

  Scenario: A later correction mends it
    Given the GM amends "the prize" so that the GM awards Kit 50, keeping its dependents
    When the GM amends "the bonus" so that the GM awards Kit 40
    Then the audit lists nothing as kept

  Scenario: A kept entry is undone and redone like any other, and its note can be changed
    Given the GM undoes "the prize", keeping its dependents
    When the GM undoes "the spend"
    And the GM redoes their last undo
    And the GM changes the note of "the spend" to "A debt"
    Then Kit has Experience -80
    And the audit finds no fault

  Scenario: Nothing is kept for a character who would not exist
    Then the GM cannot enter `undo 2 --keep` [not-keepable]

  Scenario: A refusal gives the root cause, and counts the rest
    Given a second campaign, of chronicle
    And Wyl is a ready-made character
    And the GM awards Wyl 1, 8 times
    Then the GM cannot enter `undo 5` [has-dependents]
    And the refusal mentions "finishes creation"
    And the refusal mentions "more that would go with"
