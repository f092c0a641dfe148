Feature: Amend, rewind and refund
  An amend puts another choice in an entry's place, a rewind takes a character back to a point,
  and a refund is a respec from today. Each can be taken back.

  Background:
    Given a milestone campaign
    And Mira begins creation
    And Mira raises Endurance to 2, Vigor to 3 and Melee
    And Mira raises Lore
    And we call that "the lore"
    And Mira finishes creation
    And we call that "the finish"
    And the GM begins a session
    And the GM gives Mira a milestone
    And we call that "the level"

  Scenario: Undo points to amend for a choice that creation needs
    Then undoing "the lore" is refused [has-dependents]
    And the refusal mentions "amend"

  Scenario: A creation choice is corrected where it stands
    When the GM amends "the lore" so that Mira raises Intellect
    Then Mira has Lore 0, Intellect 1, Maximum Mana 4 and Skill Points 2
    And at "the finish", Mira had Lore 1 and Intellect 0
    And at "the finish", corrected, Mira had Lore 0, Intellect 1 and Mana 3

  Scenario: An amend is judged against the sheet of its time, and a new spend against today's
    Then amending "the lore" so that Mira raises Stealth to 2 is refused [cannot-afford]
    But Mira can raise Stealth to 2

  Scenario: Later entries are judged as for an undo
    Given Mira raises Lore
    And we call that "the second rank"
    Then amending "the lore" so that Mira raises Craft is refused [has-dependents]
    And the refusal names exactly "the second rank"
    When the GM amends "the lore" so that Mira raises Craft, with its dependents
    Then Mira has Lore 0, Craft 1 and Skill Points 2

  Scenario: Taking back an amend restores the original
    Given we note down every sheet
    And the GM amends "the lore" so that Mira raises Craft
    And we call that "the craft"
    And the GM amends "the craft" so that Mira raises Stealth
    When the GM undoes their last command
    Then Mira has Craft 1 and Stealth 0
    When the GM undoes their last command
    Then every sheet is as we noted

  Scenario: An amend cannot call on someone who came later
    Given Tam begins creation
    Then amending "the lore" so that Tam raises Lore is refused [not-yet-created]
    And amending "the level" so that Mira raises Lore taught by Tam is refused [not-yet-created]

  Scenario: An amended entry points to what stands in its place
    Given the GM amends "the lore" so that Mira raises Craft
    Then undoing "the lore" is refused [already-undone]
    And the refusal mentions "stands in its place"
    And amending "the lore" so that Mira raises Stealth is refused [already-undone]
    And the refusal mentions "stands in its place"

  Scenario: A rewind takes back everything after the point, the GM's entries too
    Given Mira raises Craft
    And we note down every sheet
    When the GM rewinds Mira to "the finish"
    Then Mira has Level 1, Craft 0 and Skill Points 0
    When the GM redoes their last undo
    Then every sheet is as we noted

  Scenario: Corrections to earlier places outlast a rewind
    Given the GM amends "the lore" so that Mira raises Craft
    When the GM rewinds Mira to s0
    Then Mira has Level 1, Craft 1 and Lore 0

  Scenario: A refund returns the price today and leaves the past alone
    When the GM refunds Mira Vigor 1
    Then Mira has Vigor 1 and Skill Points 4
    And at "the level", corrected, Mira had Vigor 3
    When the GM undoes their last command
    Then Mira has Vigor 3 and Skill Points 2

  Scenario: A misspelt name is mended from the beginning
    Given Myra begins creation
    And we call that "her beginning"
    When the GM amends "her beginning" so that Moira begins creation
    Then Moira has Level 1
    When the GM undoes their last command
    Then Myra has Level 1
