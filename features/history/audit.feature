Feature: Why, and the audit
  Any number leads back to its entries, and the GM's exceptions are on the record.

  Background:
    Given a chronicle campaign
    And Wyl is a ready-made character
    And the GM begins a session
    And the GM gives Wyl 8 weeks of downtime

  Scenario: A derived value leads to the entries behind each of its inputs
    Given Wyl raises Agility, with a teacher of rank 3
    And we call that "the agility"
    And the GM gives Wyl Mail
    And Wyl equips Mail
    And we call that "the mail"
    Then the why of Wyl's Combat Defense leads to "the agility" and "the mail"

  Scenario: A grant is recorded with its author and its reason
    Given Ann records that the GM grants Wyl Will 5
    And we call that "the grant"
    Then the audit lists "the grant" as grant, by Ann, for "Story"
    And the audit finds no fault

  Scenario: A waiver sets one rule aside, and the price is still paid
    Given Wyl raises Fighting (Axes) to 3, waiving [at-cap]
    And we call that "the third rank"
    Then Wyl has Fighting (Axes) 3 and Experience 210
    And the audit lists "the third rank" as waiver, by GM, for "Agreed at the table"
    And the audit finds no fault

  Scenario: An exception needs a reason
    Then the GM cannot enter `grant Wyl will=5` [needs-note]
    And the GM cannot enter `raise Wyl fighting-axes=3 --waive at-cap` [needs-note]

  Scenario Outline: What was taken on trust is listed for the GM
    Given <someone trains>
    And we call the first entry of that "the training"
    Then the audit lists "the training" as <kind>, by GM

    Examples:
      | someone trains                            | kind             |
      | Wyl raises Will, rolling 1                | table-dice       |
      | Wyl raises Will, with a teacher of rank 3 | teacher-on-trust |
      | the GM enters `raise Wyl will --reroll`   | reroll           |
