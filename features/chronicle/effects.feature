Feature: Everything that is computed
  A ready-made character has Health 6, Composure 6, both Defenses 6, Movement 4 and Sprint 16.

  Background:
    Given a chronicle campaign
    And Aldric is a ready-made character

  Scenario Outline: Abilities
    When the GM grants Aldric <rank>
    Then Aldric has <values>

    Examples:
      | rank        | values                                                        |
      | Agility 5   | Combat Defense 9 and Intrigue Defense 6                       |
      | Athletics 5 | Combat Defense 9 and Movement 5                               |
      | Awareness 5 | Combat Defense 9 and Intrigue Defense 9                       |
      | Cunning 5   | Combat Defense 6 and Intrigue Defense 9                       |
      | Status 5    | Combat Defense 6 and Intrigue Defense 9                       |
      | Endurance 5 | Maximum Health 15, Health 6, Injury Limit 5 and Wound Limit 5 |
      | Endurance 1 | Maximum Health 3 and Health 3                                 |
      | Will 5      | Maximum Composure 15 and Composure 6                          |

  Scenario Outline: Movement is 3, with half of Athletics and half of Run, less half of bulk
    Given the GM grants Aldric Athletics <athletics> and Athletics (Run) <run>
    When the GM gives Aldric Trophies with bulk <bulk>
    Then Aldric has Movement <movement> and Sprint <sprint>

    Examples:
      | athletics | run | bulk | movement | sprint |
      | 1         | 0   | 0    | 3        | 12     |
      | 3         | 0   | 0    | 4        | 16     |
      | 4         | 1   | 0    | 5        | 20     |
      | 4         | 2   | 0    | 6        | 24     |
      | 7         | 4   | 0    | 8        | 32     |
      | 4         | 0   | 1    | 5        | 19     |
      | 4         | 0   | 2    | 4        | 14     |
      | 4         | 3   | 3    | 5        | 17     |
      | 4         | 0   | 10   | 1        | 1      |

  Scenario: Bulk counts everything that is not stowed
    Given the GM gives Aldric Mail
    And the GM gives Aldric War Lance
    When Aldric equips Mail
    Then Aldric has Bulk 4
    When Aldric stows Mail
    Then Aldric has Bulk 2 and Armor Rating 0
    When Aldric carries Mail
    Then Aldric has Bulk 4 and Armor Rating 0

  Scenario: Combat Defense takes the best Defensive bonus equipped, less the penalty of the one armor worn
    Given the GM gives Aldric Shield
    And the GM gives Aldric Mail
    And the GM gives Aldric Padded
    Then Aldric has Combat Defense 6
    When Aldric equips Dagger
    Then Aldric has Combat Defense 7
    When Aldric equips Shield and Mail
    Then Aldric has Combat Defense 5
    And Aldric cannot equip Padded [equip-limit]

  Scenario Outline: Qualities that change a value
    When the GM grants Aldric <qualities>
    Then Aldric has <values>

    Examples: Benefits
      | qualities                          | values                                               |
      | Blood of the First Men             | Maximum Health 8                                     |
      | Blood of the Rhoyne                | Combat Defense 8                                     |
      | Fast                               | Movement 5 and Sprint 25                             |
      | Tough and Endurance (Resilience) 2 | Maximum Health 8                                     |
      | Stubborn and Will (Dedication) 2   | Maximum Composure 8                                  |
      | Man of the Kingsguard              | Status 5, Intrigue Defense 9 and Maximum Composure 8 |
      | Cohort, Sinister and Anointed      | Combat Defense 6 and Intrigue Defense 6              |

    Examples: Drawbacks
      | qualities                                 | values                                          |
      | Childhood Disease                         | Maximum Health 4 and Health 4                   |
      | Crippled                                  | Movement 2 and Sprint 8                         |
      | Dwarf                                     | Movement 3                                      |
      | Impaired Sense (Blind)                    | Movement 3                                      |
      | Crippled, Dwarf and Impaired Sense (Deaf) | Movement 1                                      |
      | Maimed (Leg)                              | Movement 2                                      |
      | Maimed (Arm)                              | Movement 4                                      |
      | Outcast and Status 5                      | Status 3 and Intrigue Defense 7                 |
      | Flaw (Endurance)                          | Endurance 2, Maximum Health 3 and Wound Limit 1 |
      | Flaw (Will)                               | Maximum Composure 3                             |
      | Flaw (Awareness)                          | Combat Defense 5 and Intrigue Defense 5         |
      | Flaw (Athletics)                          | Combat Defense 5 and Movement 3                 |
      | Naïve                                     | Intrigue Defense 6                              |

  Scenario Outline: Qualities that change what gear does
    Given the GM grants Aldric Athletics 4, Agility 4 and Fighting 4
    And the GM grants Aldric <qualities>
    When the GM gives Aldric <item>
    Then Aldric's <item> shows <properties>

    Examples:
      | qualities                                                | item           | properties                     |
      | Armor Mastery                                            | Mail           | rating 6, bulk 1 and penalty 3 |
      | Armor Mastery                                            | Padded         | rating 2 and bulk 0            |
      | Armor Mastery and Improved Armor Mastery                 | Mail           | rating 7, bulk 1 and penalty 3 |
      | Braavosi Fighter I                                       | Braavosi Blade | defensive 2                    |
      | Braavosi Fighter I                                       | Hand Axe       | defensive 1                    |
      | Shield Mastery and Fighting (Shields) 3                  | Large Shield   | defensive 7                    |
      | Shield Mastery and Fighting (Shields) 3                  | Shield         | defensive 4                    |
      | Weapon Mastery (Mace)                                    | Mace           | damage 5                       |
      | Weapon Mastery (Mace)                                    | Spear          | damage 4                       |
      | Weapon Mastery (Mace) and Improved Weapon Mastery (Mace) | Mace           | damage 6                       |
      | Brawler I                                                | Fist           | damage 2                       |
      | Short Blade Fighter III and Fighting (Short Blades) 3    | Dirk           | damage 5                       |

  Scenario: Damage is at least 1
    Then Aldric's Dagger shows damage 1

  Scenario: A Water Dancer adds Fencing to Combat Defense, with a fencing weapon and no bulky armor
    Given the GM grants Aldric Water Dancer III and Fighting (Fencing) 2
    And the GM gives Aldric Small Sword
    And the GM gives Aldric Robes
    Then Aldric has Combat Defense 6
    When Aldric equips Small Sword
    Then Aldric has Combat Defense 8
    When Aldric equips Robes
    Then Aldric has Combat Defense 6

  Scenario: The Night's Watch takes a brother's station from him
    Given the GM grants Aldric Status 5
    And Aldric takes Heir and Head of House
    When Aldric takes Brother of the Night's Watch
    Then Aldric has Status 2, Destiny 2 and Destiny Invested 3
    And Aldric lacks Heir and Head of House

  Scenario: Debt doubles the price of a purchase
    Given the GM grants Aldric Debt
    And the GM awards Aldric 1 dragon
    When Aldric buys Mace
    Then that costs 100 stags

  Scenario: A maimed arm wields no two-handed weapon
    Given the GM grants Aldric Maimed (Arm)
    And the GM gives Aldric Greatsword
    Then Aldric cannot equip Greatsword [two-hands]
    But Aldric can equip Dagger
