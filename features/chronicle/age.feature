Feature: Age
  Age comes first. It sets both pools of experience, the rank cap, the starting destiny and the drawbacks due.

  Background:
    Given a chronicle campaign
    And Aldric begins creation

  Scenario Outline: The eight age groups, at both ends of each
    When Aldric sets Age to <from>
    Then Aldric's Age Group is "<group>"
    When Aldric sets Age to <to>
    Then Aldric's Age Group is "<group>"
    And Aldric has Ability XP <ability>, Specialty XP <specialty> and Destiny <destiny>
    When Aldric raises Fighting to <cap>
    Then Aldric cannot raise Fighting [at-cap]

    Examples:
      | group       | from | to  | ability | specialty | cap | destiny |
      | Youth       | 0    | 9   | 120     | 40        | 4   | 7       |
      | Adolescent  | 10   | 13  | 150     | 40        | 4   | 6       |
      | Young Adult | 14   | 18  | 180     | 60        | 5   | 5       |
      | Adult       | 19   | 30  | 210     | 80        | 7   | 4       |
      | Middle Age  | 31   | 50  | 240     | 100       | 6   | 3       |
      | Old         | 51   | 70  | 270     | 160       | 5   | 2       |
      | Very Old    | 71   | 80  | 330     | 200       | 5   | 1       |
      | Venerable   | 81   | 110 | 360     | 240       | 5   | 0       |

  Scenario: Nothing is bought before an age is chosen
    Then Aldric cannot raise Fighting [age-first]
    And Aldric cannot raise Fighting (Axes) [age-first]
    And Aldric cannot trade Thievery [age-first]
    And Aldric cannot take Lucky [age-first]
    And Aldric cannot take Nemesis [age-first]
    And Aldric cannot finish creation [needs-age]

  Scenario: A group may be chosen without an exact age, but never against one
    When Aldric sets Age Group to Old
    Then Aldric has Ability XP 270
    When Aldric sets Age to 12
    Then Aldric has Ability XP 150, Specialty XP 40 and Destiny 6
    And Aldric cannot set Age Group to Old [age-in-group]
    And Aldric cannot set Age to -1 [bad-choice]

  Scenario Outline: The age is fixed once anything is bought with it
    Given Aldric sets Age to 25
    When Aldric <buys something>
    Then Aldric cannot set Age to 60 [age-fixed]

    Examples:
      | buys something         |
      | raises Fighting        |
      | raises Fighting (Axes) |
      | trades Thievery        |
      | takes Lucky            |
      | takes Nemesis          |

  Scenario: The years may be filled in last, within the group chosen first
    Given Aldric sets Age Group to Adult
    And Aldric raises Fighting
    When Aldric sets Age to 25
    Then Aldric has Age 25 and Ability XP 200
    And Aldric cannot set Age to 26 [age-fixed]

  Scenario: The age is changed by amending it, and the budgets follow
    Given Aldric sets Age to 25
    And Aldric raises Fighting to 4
    When the GM enters `amend 3 set Aldric age=60`
    Then Aldric has Age 60, Ability XP 230, Specialty XP 160 and Destiny 2

  Scenario: Ageing in play changes the age and nothing else
    Given Wenna is a ready-made character
    When Wenna sets Age to 60
    Then Wenna's Age Group is "Young Adult"
    And Wenna has Age 60, Destiny 5 and Experience 240
    And Wenna cannot set Age Group to Old [creation-only]

  Scenario Outline: The young owe no drawback
    When Aldric sets Age to <age>
    Then Aldric is not reminded of "age demands"

    Examples:
      | age |
      | 9   |
      | 13  |
      | 18  |

  Scenario: An Adult owes any one drawback
    When Aldric sets Age to 19
    Then Aldric cannot finish creation [age-demands]
    When Aldric takes Nemesis
    Then Aldric is not reminded of "age demands"

  Scenario Outline: The older owe more, and a drawback fills one demand only
    Given Aldric sets Age to <age>
    When Aldric takes <too few>
    Then Aldric is reminded of "age demands"
    When Aldric takes <the last>
    Then Aldric is not reminded of "age demands"

    Examples:
      | age | too few                               | the last  |
      | 40  | Sickly                                | Nemesis   |
      | 40  | Nemesis and Forgetful                 | Sickly    |
      | 60  | Feeble                                | Nemesis   |
      | 60  | Nemesis and Marked                    | Forgetful |
      | 75  | Feeble and Forgetful                  | Nemesis   |
      | 75  | Nemesis, Marked and Forgetful         | Haunted   |
      | 90  | Feeble, Forgetful and Haunted         | Nemesis   |
      | 90  | Nemesis, Marked, Feeble and Forgetful | Haunted   |
