Feature: A teacher who is no player's character

  Background:
    Given a chronicle campaign
    And Bay is a ready-made character
    And the GM makes Meribald, an npc
    And the GM gives everyone 1 week of downtime

  Scenario: An NPC has what the GM grants, and no share of the party's downtime
    Then Meribald has Fighting 2, Downtime 0 and Experience 0
    And Meribald lacks Dagger

  Scenario: The teacher must be good enough
    Then Bay cannot raise Fighting, taught by Meribald [teacher-unqualified]

  Scenario: A lesson rests on the teacher's rank
    Given the GM grants Meribald Fighting 5
    When Bay raises Fighting, taught by Meribald
    Then Bay has Fighting 3 and Downtime 0
    And the grant to Meribald cannot be taken back alone

  Scenario: The dead do not teach
    Given the GM grants Meribald Fighting 5
    And Meribald dies
    Then Bay cannot raise Fighting, taught by Meribald [retired]
