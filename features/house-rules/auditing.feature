Feature: What other rules would have made of it
  An audit under another pack writes nothing. It lists what would have differed, and totals the difference.

  Background:
    Given a chronicle campaign
    And Aldric is a ready-made character
    And the GM gives Aldric 2 weeks of downtime
    And Aldric raises Fighting to 4 with a teacher of rank 5
    And Aldric raises Fighting (Axes) to 3

  Scenario: Cheaper ranks were overpaid
    When the GM audits under:
      """
      settings.specialty-step-cost = 4
      """
    Then the audit finds [other-price] 3 times
    And the audit finds that Aldric overpaid 18 experience

  Scenario: Dearer ranks were underpaid, even past what the character had
    When the GM audits under:
      """
      traits.ability.play.price.experience = 200
      """
    Then the audit finds that Aldric underpaid 360 experience

  Scenario: A lower cap would have refused a rank
    When the GM audits under:
      """
      settings.mortal-cap = 3
      """
    Then the audit finds [at-cap] 2 times

  Scenario: New names are no difference
    When the GM audits under:
      """
      [rename]
      fighting = "Arms"
      experience = "Renown"
      young-adult = "Squire"
      dagger = "Bodkin"
      """
    Then the audit finds nothing
