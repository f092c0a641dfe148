Feature: Whom a command means

  Background:
    Given a milestone campaign
    And Mira is a ready-made character
    And Tam is a ready-made character
    And Kit is a ready-made character

  Scenario: All are those who came, and the receipt names the others
    Given the GM begins a session with Mira and Tam
    And Tam dies
    When the GM gives all a milestone
    Then Mira has Level 2
    And Kit has Level 1
    And the receipt says "Left out: Tam (dead) and Kit (absent)."

  Scenario: A replacement who is made during the session is one of all
    Given the GM begins a session with Mira and Tam
    And Tam dies
    And Dun is a ready-made character
    When the GM gives all a milestone
    Then Dun has Level 2

  Scenario: Someone who is still being made is passed over, and named
    Given the GM begins a session with Mira
    And Dun begins creation
    When the GM gives all a milestone
    Then the receipt says "Dun (still in creation)"

  Scenario: A late award reaches those who were there, whatever has become of them
    Given the GM begins a session with Mira and Tam
    And the GM begins a session
    And Tam retires
    And Dun is a ready-made character
    When the GM awards all 5 money for session 1
    Then Tam has Money 5
    And Dun has Money 0

  Scenario: Someone who left in an earlier session is not mentioned again
    Given the GM begins a session
    And Tam retires
    And the GM begins a session
    When the GM gives all a milestone
    Then the receipt has no remark

  Scenario Outline: No name can catch what was meant for another
    Given the GM enters `set Kit name="Osric Vane"`
    Then Mira cannot set name to <name> [name-taken]

    Examples:
      | name        |
      | Osric       |
      | VANE        |
      | Osric,Tam   |
      | Tam, Osric  |
      | All         |
      | everyone    |
      | all,Tam     |

  Scenario: A name that holds a comma never catches a list
    Given the GM enters `set Mira name="Ash,Bay"`
    And the GM enters `new Ash`
    And the GM enters `new Bay`
    When the GM gives Ash,Bay Rope
    Then Ash holds Rope
    And Bay holds Rope
