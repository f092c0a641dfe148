Feature: Secrets and redaction
  A secret note stays secret through every correction. Text that was made public by mistake can be
  withheld from everyone but the GM.

  Background:
    Given a milestone campaign
    And Tam is a ready-made character
    And the GM begins a session

  Scenario Outline: A secret stays one when it is amended
    Given the GM enters `<secret>`
    And we call that "the secret"
    When the GM amends "the secret" so that the GM enters `<amended>`
    Then no player reads "spy"
    But the GM reads "spy"

    Examples:
      | secret                               | amended                         |
      | note Tam "Is a spy" --secret         | note Tam "Is a spy for the Duke" |
      | session Two --note "A spy" --secret  | session Second --note "The spy" |
      | milestone Tam --note "Spy" --secret  | give Tam Cloak --note "The spy" |
      | milestone Tam --note "spy" --secret  | give Tam Cloak                  |

  Scenario: A secret stays one when only its text is changed, unless the GM makes it public
    Given the GM enters `note Tam "Is a thief" --secret`
    And we call that "the secret"
    When the GM changes the note of "the secret" to "Is a spy"
    And we call that "the new text"
    Then no player reads "spy"
    When the GM makes "the new text" public
    Then a player reads "spy"

  Scenario: A redaction covers the whole command, what replaced it, and what will
    Given the GM enters `set Tam concept="A spy" --note "The spy is unmasked"`
    And we call that "the slip"
    And the GM changes the note of "the slip" to "The spy is found"
    And we call that "its replacement"
    When the GM redacts "the slip"
    And the GM changes the note of "its replacement" to "The spy is known"
    Then no player reads "spy"
    But the GM reads "spy"

  Scenario: Only an undo that names a redaction lifts it
    Given the GM enters `note "The ferryman is a spy"`
    And we call that "the slip"
    And the GM redacts "the slip"
    And we call that "the redaction"
    When the GM undoes their last command
    And the GM enters `undo s1 --cascade`
    Then no player reads "spy"
    When the GM undoes "the redaction"
    Then a player reads "spy"
