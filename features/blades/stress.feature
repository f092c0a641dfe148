Feature: Stress, trauma, harm and load

  Background:
    Given a blades campaign
    And Cross is a ready-made character

  Scenario: Resisting costs 6 less the highest die, and a critical clears 1
    When the GM enters `resist Cross 2`
    Then Cross has Stress 4
    When the GM enters `resist Cross 6 critical`
    And the GM enters `push Cross`
    Then Cross has Stress 5

  Scenario: The last box brings a trauma, which clears the track
    When the GM enters `stress Cross 12`
    Then Cross has Stress 9
    And Cross is reminded of "suffer a trauma"
    When the GM enters `trauma Cross haunted`
    Then Cross has Stress 0 and Trauma 1
    And the GM cannot enter `trauma Cross haunted` [already-held]

  Scenario: The fourth trauma ends a career
    Given the GM enters `trauma Cross cold soft vicious`
    Then Cross is not reminded of "retire"
    When the GM enters `trauma Cross haunted`
    Then Cross is reminded of "retire"

  Scenario: A vice clears the highest die, and ignoring it costs a stress for each trauma
    Given the GM enters `trauma Cross cold soft`
    And Cross spends 5 stress
    When the GM enters `indulge Cross 4`
    Then Cross has Stress 1
    When the GM enters `ignore-vice Cross`
    Then Cross has Stress 3

  Scenario: A full row of harm sends the next one up
    Given Cross takes Lesser Harm (Drained), Lesser Harm (Battered) and Severe Harm (Shattered Leg)
    Then Cross cannot take Lesser Harm (Winded) [lesser-harm-full]
    And Cross cannot take Severe Harm (Impaled) [severe-harm-full]
    But Cross can take Moderate Harm (Winded)

  Scenario: The book's example: a critical fills the clock, and one tick rolls over
    Given Cross takes Lesser Harm (Battered) and Severe Harm (Shattered Leg)
    When the GM enters `recover Cross 6 critical`
    And the GM enters `heal Cross`
    Then Cross has Healing 1
    And Cross holds Moderate Harm (Shattered Leg)
    And Cross lacks Lesser Harm and Severe Harm

  Scenario: New harm clears the healing clock
    Given Cross takes Lesser Harm (Battered)
    And the GM enters `recover Cross 4`
    Then Cross has Healing 2
    When Cross takes Lesser Harm (Drained)
    Then Cross has Healing 0

  Scenario Outline: Load is chosen for each score
    When the GM enters `score Cross <loadout>`
    Then Cross has Maximum Load <limit>
    When the GM grants Cross Mule
    Then Cross has Maximum Load <mule>

    Examples:
      | loadout | limit | mule |
      | light   | 3     | 5    |
      | normal  | 5     | 7    |
      | heavy   | 6     | 8    |

  Scenario: Load and armor return with the next score, and special armor with downtime
    Given the GM grants Cross Battleborn
    And the GM enters `score Cross light`
    And Cross spends 3 load
    And Cross spends 1 armor
    And Cross spends 1 special armor
    Then Cross cannot spend 1 load [cannot-afford]
    When the GM enters `score Cross light`
    Then Cross has Load 0, Armor 0 and Special Armor 1
    When the GM enters `begin-downtime Cross`
    Then Cross has Special Armor 0
