Feature: Attributes and what follows from them

  Background:
    Given a talent campaign
    And Bo is a ready-made character

  Scenario Outline: A score gives a Base Talent and a Talent Die; half of STR is the carrying capacity
    When the GM grants Bo STR <score>
    Then Bo has STR Talent <talent>, STR Die <die> and Carrying Capacity <capacity>

    Examples: Assumed
      | score | talent | die | capacity |
      | 3     | 1      | d4  | 2        |
      | 4     | 2      | d4  | 2        |
      | 5     | 2      | d4  | 3        |
      | 6     | 3      | d4  | 3        |
      | 7     | 3      | d6  | 4        |
      | 8     | 4      | d6  | 4        |
      | 9     | 4      | d6  | 5        |
      | 10    | 5      | d6  | 5        |
      | 11    | 5      | d8  | 6        |
      | 12    | 6      | d8  | 6        |
      | 13    | 6      | d8  | 7        |
      | 14    | 7      | d8  | 7        |
      | 15    | 7      | d10 | 8        |
      | 16    | 8      | d10 | 8        |
      | 17    | 8      | d10 | 9        |
      | 18    | 9      | d12 | 9        |

  Scenario: Everyone moves 10 meters a round
    Then Bo's Movement is "10 m"

  Scenario: Scores run from 3 to 18
    Then the GM cannot grant Bo STR 2 [out-of-range]
    And the GM cannot grant Bo STR 19 [at-cap]

  Scenario Outline: A secondary trait follows its attribute
    Then Bo has <trait> <before>
    When the GM grants Bo <attribute> 18
    Then Bo has <trait> <after>

    Examples:
      | trait               | attribute | before | after |
      | Maximum Hit Points  | CON       | 13     | 18    |
      | Maximum Death Clock | CON       | 6      | 9     |
      | Maximum Willpower   | RES       | 10     | 18    |
      | Maximum Strain      | RES       | 5      | 9     |
      | Maximum Leverage    | POI       | 8      | 18    |
      | Maximum Composure   | POI       | 4      | 9     |
      | Melee Damage Bonus  | STR       | d10    | d12   |
      | Ranged Damage Bonus | AGI       | d8     | d12   |

  Scenario Outline: A pool starts full, and is spent, lost and regained
    When Bo spends 1 <pool>
    And Bo loses 2 <pool>
    Then Bo has <pool> <left>
    And Bo cannot spend <full> <pool> [cannot-afford]
    When Bo regains 99 <pool>
    Then Bo has <pool> <full>

    Examples:
      | pool        | full | left |
      | Hit Points  | 13   | 10   |
      | Death Clock | 6    | 3    |
      | Willpower   | 10   | 7    |
      | Strain      | 5    | 2    |
      | Leverage    | 8    | 5    |
      | Composure   | 4    | 1    |

  Scenario: A pool does not rise with its maximum, but falls with it
    When the GM grants Bo CON 16 and RES 6
    Then Bo has Hit Points 13 and Willpower 6

  Scenario Outline: Some knacks and gifts change a number
    Then Bo has <trait> <before>
    When the GM grants Bo <knack>
    Then Bo has <trait> <after>

    Examples: Assumed
      | knack         | trait               | before | after |
      | Tough         | Maximum Hit Points  | 13     | 15    |
      | Fleet         | Movement            | 10     | 12    |
      | Pack Mule     | Carrying Capacity   | 8      | 10    |
      | Iron Will     | Maximum Willpower   | 10     | 12    |
      | Silver Tongue | Maximum Leverage    | 8      | 10    |
      | Unflappable   | Maximum Composure   | 4      | 5     |
      | Die Hard      | Maximum Death Clock | 6      | 7     |
      | Deep Well     | Maximum Strain      | 5      | 6     |
      | Stone Blood   | Maximum Death Clock | 6      | 7     |
      | Long View     | Maximum Composure   | 4      | 5     |
      | Broad Back    | Carrying Capacity   | 8      | 9     |

  Scenario Outline: Some knacks have a prerequisite
    Given the GM awards Bo 10
    And the GM gives Bo 1 week of downtime
    Then for Bo, <knack> requires exactly <prerequisite>

    Examples: Assumed
      | knack     | prerequisite |
      | Tough     | nothing      |
      | Fleet     | nothing      |
      | Pack Mule | nothing      |
      | Alchemist | nothing      |
      | Die Hard  | Tough        |
      | Deep Well | RES 12       |
      | Surgeon   | Healing 3    |

  Scenario: An item's load is 1 unless it says otherwise, and too much is flagged, not refused
    When the GM gives Bo Rope
    And the GM gives Bo Anvil with load 7
    Then Bo has Load 8
    And Bo has nothing left to do
    When the GM gives Bo Lantern
    Then Bo is reminded of "overloaded"
    When Bo stows Anvil
    Then Bo has Load 2

  Scenario: Equipment may add capacity while it is carried
    When the GM gives Bo Backpack with carrying capacity 2 and load 0
    Then Bo has Carrying Capacity 10 and Load 0
    When Bo stows Backpack
    Then Bo has Carrying Capacity 8
