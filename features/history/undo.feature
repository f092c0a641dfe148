Feature: Undo and redo
  Nothing is erased. An undo is an entry that takes others back, and the sheet is then
  what it would be had they never been made.

  Background:
    Given a chronicle campaign
    And Wyl is a ready-made character
    And Tam is a ready-made character
    And the GM begins a session
    And the GM gives everyone 4 weeks of downtime

  Scenario Outline: Doing anything and undoing it restores every sheet, and redo does it again
    Given the GM awards Wyl 600 stags
    And Wyl buys Mail and Dagger
    And Wyl raises Fighting (Axes)
    And Wyl takes Heir
    And Wyl loses 2 health
    And we note down every sheet
    When <someone does something>
    Then some sheet differs from what we noted
    When the GM undoes their last command
    Then every sheet is as we noted
    When the GM redoes their last undo
    Then some sheet differs from what we noted
    And the audit finds no fault

    Examples:
      | someone does something                         |
      | the GM awards everyone 10                      |
      | the GM gives Wyl 3 days of downtime            |
      | the GM grants Wyl Will 4                       |
      | the GM grants Wyl Lucky                        |
      | the GM refunds Wyl Fighting (Axes) 0           |
      | the GM refunds Wyl Heir, waiving [not-refundable]                        |
      | the GM gives Wyl Lantern                       |
      | the GM enters `set Wyl name="Wyl the Bold"`    |
      | Wyl sets Goals to Glory                        |
      | Wyl sets Age to 17                             |
      | Wyl raises Endurance, with a teacher of rank 3 |
      | Wyl trains Will for 1 week, rolling 4          |
      | Wyl takes Fast                                 |
      | Wyl takes Haunted                              |
      | Wyl drops Heir                                 |
      | Wyl burns a destiny point                      |
      | Wyl spends 1 destiny                           |
      | Wyl loses 5 stags                              |
      | Wyl regains 1 health                           |
      | Wyl buys Longsword for 3 stags                 |
      | Wyl sells Mail                                 |
      | Wyl equips Mail                                |
      | Wyl stows Mail                                 |
      | Wyl hands Mail to Tam                          |
      | Wyl hands 5 stags to Tam                       |
      | Wyl retires                                    |
      | Nan begins creation                            |

  Scenario: Any old spend can be undone, and what came after it stays
    Given Wyl raises Fighting (Axes)
    And we call that "the axes"
    And the GM begins a session
    And Wyl raises Will (Courage)
    When the GM undoes "the axes"
    Then Wyl has Fighting (Axes) 0, Will (Courage) 1 and Experience 230
    And undoing "the axes" is refused [already-undone]

  Scenario: A rank and its training are undone and redone as one
    Given Wyl raises Fighting, rolling 3
    And we call that "the rank"
    Then Wyl has Experience 230 and Downtime 7
    When the GM undoes "the rank"
    Then Wyl has Fighting 2, Experience 240 and Downtime 28
    When the GM redoes "the rank"
    Then Wyl has Fighting 3, Experience 230 and Downtime 7

  Scenario: Repeated undo walks backwards, newest first, whatever the dates say
    Given the GM enters `session Late --date 2026-06-01`
    And the GM awards Wyl 1
    And the GM awards Wyl 2 for session 1
    And the GM awards Wyl 4
    When the GM undoes their last command
    Then Wyl has Experience 243
    When the GM undoes their last command
    Then Wyl has Experience 241
    When the GM redoes their last undo
    And the GM redoes their last undo
    Then Wyl has Experience 247
    And redoing their last undo is refused [nothing-to-redo]

  Scenario: A bare undo takes only one's own command
    Given Ann records that Wyl raises Fighting (Axes)
    And the GM awards Wyl 5
    When Ann undoes their last command
    Then Wyl has Fighting (Axes) 0 and Experience 245

  Scenario: An undo can itself be undone
    Given the GM awards Wyl 5
    And the GM undoes their last command
    And we call that "the undo"
    When the GM undoes "the undo"
    Then Wyl has Experience 245

  Scenario: A redo is judged again, since the refund may be spent
    Given Wyl spends 230 experience
    And Wyl raises Fighting (Axes)
    And we call that "the axes"
    And the GM undoes "the axes"
    And Wyl raises Will (Courage)
    Then redoing "the axes" is refused [has-dependents]

  Scenario: One share of a party award is undone alone
    Given the GM awards everyone 10
    And we call Wyl's part of that "Wyl's share"
    When the GM undoes "Wyl's share"
    Then Wyl has Experience 240
    And Tam has Experience 250

  Scenario: The two halves of a transfer stand or fall together
    Given the GM awards Wyl 10 stars
    And Wyl hands 4 stars to Tam
    And we call Tam's part of that "the gift"
    When the GM undoes "the gift"
    Then Wyl has Coin 10
    And Tam has Coin 0

  Scenario: The log shows what stands, and everything on request
    Given the GM awards Wyl 500
    And we call that "the slip"
    When the GM undoes "the slip"
    And we call that "the undo"
    Then the log omits "the slip" and "the undo"
    But the whole log lists "the slip" and "the undo"

  Scenario: A session is undone by itself only while it is empty
    Given the GM begins a session
    And we call that "the second"
    And the GM awards Wyl 5
    Then undoing "the second" is refused [session-not-empty]
    When the GM undoes their last command
    And the GM undoes "the second"
    Then the log omits "the second"

  Scenario: An undo does not shake the dice
    Given Wyl raises Fighting
    And we note down every sheet
    When the GM undoes their last command
    And Wyl raises Fighting
    Then every sheet is as we noted
