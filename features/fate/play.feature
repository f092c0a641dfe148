Feature: Fate points, stress and consequences

  Background:
    Given a fate campaign
    And Ruth is a ready-made character

  Scenario: A session begins with your refresh, or with more if you had more
    Given Ruth spends 2 fate points
    When the GM enters `refresh Ruth`
    Then Ruth has Fate Points 3
    When the GM enters `compel Ruth`, 2 times
    And the GM enters `refresh Ruth`
    Then Ruth has Fate Points 5

  Scenario: An invoke needs a fate point
    Given the GM enters `invoke Ruth`, 3 times
    Then the GM cannot enter `invoke Ruth` [cannot-afford]

  Scenario Outline: Physique and Will set the stress boxes
    When the GM grants Ruth Physique to <rating> and Will to <rating>
    Then Ruth has Maximum Physical Stress <boxes> and Maximum Mental Stress <boxes>

    Examples:
      | rating | boxes |
      | 0      | 3     |
      | 1      | 4     |
      | 2      | 4     |
      | 3      | 6     |
      | 4      | 6     |
      | 5      | 6     |

  Scenario: Stress absorbs what it has boxes for, and clears with the scene
    When Ruth spends 3 physical
    Then Ruth has Physical Stress 3 and Mental Stress 0
    And Ruth cannot spend 2 physical [cannot-afford]
    When the GM enters `end-scene Ruth`
    Then Ruth has Physical Stress 0

  Scenario: There is one slot of each severity, and a second mild one at Superb
    Given Ruth takes Mild (Bruised), Moderate (Gashed) and Severe (Broken)
    Then Ruth cannot take Mild (Winded) [already-held]
    And Ruth cannot take Mild Physical (Winded) [prerequisite]
    When the GM grants Ruth Physique to 5
    Then Ruth can take Mild Physical (Winded)
    But Ruth cannot take Mild Mental (Shaken) [prerequisite]

  Scenario: Conceding earns a fate point, and one for each consequence
    Given Ruth takes Mild (Bruised) and Moderate (Gashed)
    When the GM enters `concede Ruth 2`
    Then Ruth has Fate Points 6
