Feature: Making a character in the published game
  Whatever is not said here is as in chronicle.

  Background:
    Given a sifrp campaign
    And Maelis begins creation

  Scenario Outline: Experience, rank caps and destiny by age are unchanged
    When Maelis sets Age Group to <group>
    Then Maelis has Ability XP <ability>, Specialty XP <specialty> and Destiny <destiny>
    When Maelis raises Fighting to <cap>
    Then Maelis cannot raise Fighting [at-cap]

    Examples:
      | group       | ability | specialty | cap | destiny |
      | Youth       | 120     | 40        | 4   | 7       |
      | Adolescent  | 150     | 40        | 4   | 6       |
      | Young Adult | 180     | 60        | 5   | 5       |
      | Adult       | 210     | 80        | 7   | 4       |
      | Middle Age  | 240     | 100       | 6   | 3       |
      | Old         | 270     | 160       | 5   | 2       |
      | Very Old    | 330     | 200       | 5   | 1       |
      | Venerable   | 360     | 240       | 5   | 0       |

  Scenario Outline: Where two ranges share a year, either group may be chosen
    Given Maelis sets Age to <too young>
    Then Maelis cannot set Age Group to <older group> [age-in-group]
    When Maelis sets Age to <age>
    Then Maelis can set Age Group to <older group>

    Examples:
      | too young | age | older group |
      | 17        | 18  | Adult       |
      | 29        | 30  | Middle Age  |
      | 49        | 50  | Old         |
      | 69        | 70  | Very Old    |
      | 79        | 80  | Venerable   |

  Scenario Outline: Age limits the benefits that a character starts with, however much destiny is left
    Given Maelis sets Age Group to <group>
    And Maelis takes Nemesis, Craven, Cursed, Marked and Ward
    When Maelis takes <benefits>
    Then Maelis cannot take Famous [benefit-limit]

    Examples:
      | group       | benefits                   |
      | Youth       | Lucky, Wealthy and Sponsor |
      | Adolescent  | Lucky, Wealthy and Sponsor |
      | Young Adult | Lucky, Wealthy and Sponsor |
      | Adult       | Lucky, Wealthy and Sponsor |
      | Middle Age  | Lucky, Wealthy and Sponsor |
      | Old         | Lucky and Wealthy          |
      | Very Old    | Lucky                      |

  Scenario: The Venerable start with no benefit
    Given Maelis sets Age to 90
    And Maelis takes Nemesis, Craven, Cursed, Marked and Ward
    Then Maelis cannot take Lucky [benefit-limit]

  Scenario Outline: Benefits and drawbacks are not paired
    Given Maelis sets Age to <age>
    And Maelis takes <qualities>
    And Maelis sets Background Event to 5
    And Maelis rolls 1, 1 for coin
    And Maelis buys Soft Leather
    When Maelis finishes creation
    Then Maelis has Destiny <destiny>

    Examples:
      | age | qualities                                                   | destiny |
      | 16  | Heir, Lucky and Wealthy                                     | 2       |
      | 90  | Nemesis, Flaw (Agility), Flaw (Cunning) and Flaw (Fighting) | 0       |

  Scenario Outline: Age demands Flaws, and a drawback that merely afflicts the ability will not do
    Given Maelis sets Age to <age>
    When Maelis takes <too few>
    Then Maelis cannot finish creation [age-demands]
    When Maelis takes <the last>
    Then Maelis is not reminded of "age demands"

    Examples:
      | age | too few                                    | the last            |
      | 25  | Lucky                                      | Nemesis             |
      | 40  | Lucky                                      | Flaw (Agility)      |
      | 40  | Sickly                                     | Flaw (Endurance)    |
      | 40  | Flaw (Cunning)                             | Flaw (Athletics)    |
      | 60  | Nemesis and Feeble                         | Flaw (Cunning)      |
      | 60  | Flaw (Awareness)                           | Nemesis             |
      | 75  | Nemesis, Flaw (Will) and Flaw (Fighting)   | Flaw (Marksmanship) |
      | 90  | Nemesis, Flaw (Agility) and Flaw (Cunning) | Flaw (Endurance)    |
      | 90  | Feeble                                     | Nemesis             |

  Scenario Outline: Only drawbacks beyond those required earn destiny, in whatever order they are taken
    Given Maelis sets Age to <age>
    And Aubrec begins creation
    And Aubrec sets Age to <age>
    When Maelis takes <these>
    And Maelis takes <those>
    And Aubrec takes <those>
    And Aubrec takes <these>
    Then Maelis has Destiny Earned <earned>
    And Aubrec has Destiny Earned <earned>

    Examples:
      | age | these                      | those                                              | earned |
      | 16  | Nemesis                    | Craven                                             | 2      |
      | 25  | Nemesis                    | Craven                                             | 1      |
      | 40  | Nemesis                    | Flaw (Agility)                                     | 1      |
      | 60  | Nemesis                    | Flaw (Agility)                                     | 0      |
      | 60  | Nemesis and Flaw (Agility) | Feeble                                             | 1      |
      | 75  | Nemesis and Craven         | Flaw (Agility) and Flaw (Cunning)                  | 1      |
      | 90  | Nemesis                    | Flaw (Agility), Flaw (Cunning) and Flaw (Fighting) | 0      |

    Examples: Feeble stands for the three Flaws of the Venerable
      | age | these                                    | those  | earned |
      | 90  | Nemesis                                  | Feeble | 0      |
      | 90  | Nemesis and Craven                       | Feeble | 1      |
      | 90  | Nemesis, Craven and Flaw (Agility)       | Feeble | 2      |
      | 90  | Nemesis, Craven, Cursed, Ward and Marked | Feeble | 4      |

  Scenario: Status may start at 6 at any age
    Given Maelis sets Age to 16
    When Maelis raises Status to 6
    Then Maelis cannot raise Status [at-cap]

  Scenario: A further language costs 10 for its first rank and 30 for each after, and comes after Status
    Given Maelis sets Age to 25
    When Maelis raises Language (Braavosi) to 3
    Then that costs 70 ability XP
    And Maelis has Language 2
    And Maelis cannot raise Status [status-first]

  Scenario: A Youth needs no background event
    When Maelis sets Age to 9
    Then Maelis is not reminded of "background"
