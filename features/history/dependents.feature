Feature: What rests on an entry
  A dependent is a later entry that would be refused without it, or come out otherwise.
  An undo names its dependents, and takes them back only on request.

  Background:
    Given a chronicle campaign
    And Wyl is a ready-made character
    And Tam is a ready-made character
    And the GM begins a session
    And the GM gives everyone 8 weeks of downtime
    And Wyl raises Marksmanship, with a teacher of rank 3
    And we call that "the rank"
    And Wyl raises Marksmanship (Bows) to 3
    And we call that "the third bow rank"
    And Wyl raises Fighting (Axes)
    And we call that "the axes"

  Scenario: An undo that would orphan a later choice names it, and no other
    Then undoing "the rank" is refused [has-dependents]
    And the refusal names exactly "the third bow rank"
    And the refusal mentions "cannot outrank Marksmanship"
    And the refusal mentions "--cascade"

  Scenario: A preview shows the sheet before and after, and writes nothing
    Given we note down every sheet
    When the GM previews undoing "the rank" with its dependents
    Then the preview shows Wyl's Marksmanship going from 3 to 2
    And the preview shows Wyl's Experience going from 190 to 210
    And every sheet is as we noted

  Scenario: A cascade takes the dependents and nothing else, and one redo brings all back
    Given we note down every sheet
    When the GM undoes "the rank" with its dependents
    Then Wyl has Marksmanship 2, Marksmanship (Bows) 2, Fighting (Axes) 1 and Downtime 56
    When the GM redoes their last undo
    Then every sheet is as we noted

  Scenario: Spends rest on an award only as far as they needed it
    Given Tam spends 240 experience
    And the GM awards Tam 10
    And we call that "the first award"
    And Tam raises Will (Courage)
    And we call that "the courage"
    And the GM awards Tam 10
    And Tam raises Fighting (Axes)
    Then undoing "the first award" is refused [has-dependents]
    And the refusal names exactly "the courage"
    When the GM undoes "the first award" with its dependents
    Then Tam has Will (Courage) 0, Fighting (Axes) 1 and Experience 0

  Scenario: A pupil's rank rests on the teacher's
    Given Tam raises Marksmanship, taught by Wyl
    Then undoing "the rank" is refused [has-dependents]
    And the refusal mentions "Tam raises Marksmanship"
    When the GM undoes "the rank" with its dependents
    Then Tam has Marksmanship 2, Experience 240 and Downtime 56
    And the audit finds no fault

  Scenario: What was bought with handed-over money rests on the giver's
    Given the GM awards Wyl 20 stags
    And we call that "the purse"
    And Wyl hands 20 stags to Tam
    And Tam buys Dagger
    When the GM undoes "the purse" with its dependents
    Then Tam has Coin 0
    And Wyl has Coin 0
    And the audit finds no fault

  Scenario: Wounds are story, and never stand in the way
    Given Wyl raises Endurance, with a teacher of rank 3
    And we call that "the endurance"
    And Wyl regains 3 health
    And Wyl spends 8 health
    When the GM undoes "the endurance"
    Then Wyl has Health 0 and Maximum Health 6

  Scenario: Entries bought at a house rule's price rest on that rule
    Given the house rule:
      """
      settings.specialty-step-cost = 4
      """
    And we call that "the house rule"
    And Wyl raises Will (Courage)
    And we call that "the bargain"
    Then undoing "the house rule" is refused [has-dependents]
    And the refusal names exactly "the bargain"
    And the refusal mentions "would cost 10 experience, not 4"
