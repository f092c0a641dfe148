Feature: Spending experience at creation

  Background:
    Given a chronicle campaign
    And Aldric begins creation
    And Aldric sets Age to 25

  Scenario Outline: An ability's price is counted from rank 2
    When Aldric raises Fighting to <rank>
    Then that costs <total> ability XP
    And Aldric has Specialty XP 80

    Examples:
      | rank | total |
      | 3    | 10    |
      | 4    | 40    |
      | 5    | 70    |
      | 6    | 100   |
      | 7    | 130   |

  Scenario Outline: A specialty's price is ten times its rank, in all
    Given Aldric raises Fighting to 7
    When Aldric raises Fighting (Axes) to <rank>
    Then that costs <total> specialty XP
    And Aldric has Ability XP 80

    Examples:
      | rank | total |
      | 1    | 10    |
      | 2    | 20    |
      | 3    | 30    |
      | 4    | 40    |
      | 5    | 50    |
      | 6    | 60    |
      | 7    | 70    |

  Scenario: Neither pool pays for the other
    Then Aldric cannot raise Fighting to 7 and Will to 6 [cannot-afford]
    When Aldric raises Will (Courage) to 2, Stealth (Sneak) to 2, Survival (Hunt) to 2 and Cunning (Logic) to 2
    Then Aldric cannot raise Fighting (Axes) [cannot-afford]

  Scenario: Status is bought before any other ability
    When Aldric raises Status to 4
    Then that costs 40 ability XP
    When Aldric raises Fighting
    Then Aldric cannot raise Status [status-first]

  Scenario: In one command, Status goes first wherever it is named
    When Aldric raises Fighting to 4 and Status to 3
    Then Aldric has Status 3 and Ability XP 160

  Scenario Outline: Status starts no higher than 6, nor above the age's cap
    Given Aldric sets Age to <age>
    When Aldric raises Status to <cap>
    Then Aldric cannot raise Status [at-cap]

    Examples:
      | age | cap |
      | 9   | 4   |
      | 16  | 5   |
      | 25  | 6   |
      | 40  | 6   |
      | 60  | 5   |

  Scenario: One ability may be traded down to 1 for 50 XP, and stays there
    When Aldric trades Thievery
    Then Aldric has Thievery 1 and Ability XP 260
    And Aldric cannot trade Stealth [already-done]
    And Aldric cannot raise Thievery [traded-away]
    But Aldric can raise Status

  Scenario: Status may be the one traded
    When Aldric trades Status
    Then Aldric has Status 1 and Intrigue Defense 5
    And Aldric can roll 4 for coin

  Scenario: Only an ability that stands at 2 is traded
    Given Aldric raises Thievery to 3
    Then Aldric cannot trade Thievery [trade-at-two]

  Scenario: No specialty may be left above the traded ability
    Given Aldric raises Thievery (Steal) to 2 and Stealth (Sneak) to 1
    Then Aldric cannot trade Thievery [at-cap]
    When Aldric trades Stealth
    Then Aldric cannot raise Stealth (Sneak) [at-cap]
