Feature: Making a Fate character
  Aspects, a pyramid of ten skills out of nineteen, and three free stunts.

  Background:
    Given a fate campaign
    And Ruth begins creation

  Scenario: The list has nineteen skills, and none starts above Great
    Then the game has 19 of the kind skill
    And Ruth cannot raise Fight to 5 [at-cap]
    But Ruth can raise Fight to 4

  Scenario: A high concept and a trouble come first, and the other aspects may wait
    Given Ruth raises Fight to 4, Shoot to 3, Athletics to 3, Physique to 2, Notice to 2 and Drive to 2
    And Ruth raises Lore, Will, Stealth and Crafts
    Then Ruth cannot finish creation [high-concept]
    When Ruth sets high concept to Bodyguard
    Then Ruth cannot finish creation [trouble]
    When Ruth sets trouble to Debts
    And Ruth finishes creation
    Then Ruth has Refresh 3, Fate Points 3 and Open Stunt Slots 3
    And Ruth is reminded of "aspects still to write: 3"

  Scenario: The same twenty steps in another shape are no pyramid
    Given the GM enters `set Ruth high-concept=Bodyguard trouble=Debts`
    And Ruth raises Fight to 4, Shoot to 4, Athletics to 4, Physique to 4 and Notice to 4
    Then Ruth cannot finish creation [pyramid]
    And the refusal mentions "you have 5, 0, 0 and 0"

  Scenario: Changing your mind in creation is free
    Given Ruth raises Fight to 4 and Lore
    When the GM enters `swap Ruth fight lore`
    Then Ruth has Lore 4 and Fight 1

  Scenario: Each stunt past the third costs a refresh, down to 1
    When Ruth takes Stunt (Duck), Stunt (Dive) and Stunt (Weave)
    Then Ruth has Refresh 3
    When Ruth takes Stunt (Bob) and Stunt (Roll)
    Then Ruth has Refresh 1 and Fate Points 1
    And Ruth cannot take Stunt (Run) [refresh]
