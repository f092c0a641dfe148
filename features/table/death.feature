Feature: Death and succession

  Rule: The dead leave their things behind
    Background:
      Given a chronicle campaign
      And Ash is a ready-made character
      And Bay is a ready-made character
      And Cob is a ready-made character
      And the GM begins a session
      And the GM awards Cob 11 stags
      And the GM awards Cob 45
      And Cob equips Dagger
      When Cob dies

    Scenario: It is told as a death
      Then the receipt says "Cob dies"
      And Cob cannot die [no-change]

    Scenario: Everything is handed over without bringing them back
      When Cob hands everything to Ash
      Then Cob has Coin 0
      And Cob lacks Dagger and Pavilion
      And Ash has Coin 77
      And Cob cannot hand everything to Ash [no-change]

    Scenario: Their money can be shared, and their gear waits
      When Cob shares everything among everyone
      Then Ash has Coin 38
      And Cob has Coin 1
      And Cob holds Dagger
      And the receipt says "Gear is not divided"

    Scenario: Everything cannot go to each of several
      Then Cob cannot hand everything to everyone [bad-input]

    Scenario: A successor starts on a share of the experience, rounded down
      Given Dun is a ready-made character
      When Dun catches up with 50% of Cob
      Then Dun has Experience 262
      When Dun catches up with 50% of Cob
      Then Dun has Experience 262
      But Dun cannot catch up with 150% of Cob [bad-number]

  Rule: Where there is no experience, the share is of levels
    Scenario: Half of level 5 is level 2
      Given a milestone campaign
      And Mira is a ready-made character
      And Tam is a ready-made character
      And the GM gives Mira a milestone, 4 times
      When Tam catches up with 50% of Mira
      Then Tam has Level 2

    Scenario: A spell dies with its caster
      Given a milestone campaign
      And Mira is a ready-made character
      And Tam is a ready-made character
      And the GM enters `give Mira Spark kind=spell`
      And the GM gives Mira Rope
      And Mira dies
      When Mira hands everything to Tam
      Then Tam holds Rope
      And Mira holds Spark
