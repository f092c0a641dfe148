Feature: Milestones
  A minor milestone allows one change. A major one adds a skill point, and skills must stay in columns.

  Background:
    Given a fate campaign
    And Ruth is a ready-made character

  Scenario: A swap is one step, and takes a milestone's one change
    Then the GM cannot enter `swap Ruth fight lore` [cannot-afford]
    When the GM enters `minor-milestone Ruth`
    And the GM enters `swap Ruth fight lore`
    Then Ruth has Lore 4 and Fight 1
    And the GM cannot enter `rewrite Ruth trouble=Pride` [cannot-afford]
    When the GM undoes that
    Then Ruth has Lore 1, Fight 4 and Changes 1

  Scenario: An Average skill gives way to one that was not on the sheet
    Given the GM enters `minor-milestone Ruth`
    When the GM enters `swap Ruth lore empathy`
    Then Ruth has Empathy 1 and Lore 0

  Scenario: Changes are not saved up, and a minor milestone raises nothing
    Given the GM enters `minor-milestone Ruth`, 3 times
    Then Ruth cannot raise Empathy [cannot-afford]
    When the GM enters `rewrite Ruth trouble=Pride`
    Then Ruth's trouble is "Pride"
    And Ruth has Changes 0

  Scenario: Free stunts are written at any time, and a fourth takes a milestone and a refresh
    Given Ruth takes Stunt (Duck), Stunt (Dive) and Stunt (Weave)
    Then Ruth cannot take Stunt (Bob) [cannot-afford]
    When the GM enters `minor-milestone Ruth`
    And Ruth takes Stunt (Bob)
    Then Ruth has Refresh 2 and Changes 0

  Scenario: The book's example: Lore cannot rise until Empathy stands under it
    Given the GM enters `major-milestone Ruth`, 2 times
    Then Ruth cannot raise Lore [columns]
    And the refusal mentions "3 Average, 4 Fair, 2 Good, 1 Great"
    When Ruth raises Lore and Empathy
    Then Ruth has Lore 2, Empathy 1 and Skill Points 0

  Scenario: The book's other valid shape, by one skill rising two steps
    Given the GM enters `major-milestone Ruth`, 2 times
    When Ruth raises Lore to 3
    Then Ruth has Lore 3 and Skill Points 0

  Scenario: The same shape, by two skills of which neither could rise alone
    Given the GM enters `major-milestone Ruth`, 2 times
    Then Ruth cannot raise Notice [columns]
    When the GM enters `raise-both Ruth notice lore`
    Then Ruth has Notice 3, Lore 2 and Skill Points 0

  Scenario: Superb needs a Great under it
    Given the GM enters `major-milestone Ruth`, 2 times
    Then Ruth cannot raise Fight [columns]
    And the GM cannot enter `raise-both Ruth fight lore` [columns]

  Scenario: The GM may add either power-up to a major milestone, or both
    Then the GM cannot enter `power-up Ruth skill` [needs-major-milestone]
    When the GM enters `major-milestone Ruth`
    And the GM enters `power-up Ruth skill refresh`
    Then Ruth has Skill Points 2 and Refresh 4
    And the GM cannot enter `power-up Ruth refresh` [needs-major-milestone]

  Scenario: New refresh buys a stunt at once, and leaves the change
    Given Ruth takes Stunt (Duck), Stunt (Dive) and Stunt (Weave)
    And the GM enters `major-milestone Ruth`
    And the GM enters `power-up Ruth refresh`
    When Ruth takes Stunt (Bob)
    Then Ruth has Refresh 3 and Changes 1
