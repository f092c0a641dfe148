Feature: Removing
  What nobody uses may go. What is in use is refused, naming who uses it.

  Background:
    Given a chronicle campaign
    And Aldric is a ready-made character

  Scenario Outline: Nothing in use may vanish
    Given <deed>
    Then the table cannot adopt this [in-use]:
      """
      remove = ["<key>"]
      """
    And the refusal mentions "Aldric: <what>"

    Examples:
      | deed                                | key          | what                  |
      | Aldric raises Will (Courage)        | will-courage | Will (Courage)        |
      | Aldric takes Lucky                  | lucky        | Lucky                 |
      | the GM gives Aldric Mace            | mace         | Mace                  |
      | Aldric takes Weapon Mastery (Mace)  | mace         | Weapon Mastery (Mace) |
      | Aldric sets Voice to Low            | voice        | Voice Low             |
      | Aldric sets Background Event to 7   | 7            | Background Event 7    |

  Scenario: Nor may a pool with anything in it
    Given Aldric burns a destiny point
    Then the table cannot adopt this [in-use]:
      """
      remove = ["burn", "destiny-burned"]
      """
    And the refusal mentions "Aldric: Destiny Burned"

  Scenario: Once it is refunded, it may go
    Given Aldric raises Will (Courage)
    And the GM refunds Aldric Will (Courage) 0
    When the house rule:
      """
      remove = ["will-courage"]
      """
    Then Aldric has Experience 240
    And Aldric cannot raise Will (Courage) [unknown-trait]

  Scenario: An ability takes its specialties with it
    When the house rule:
      """
      remove = ["thievery"]
      """
    Then the game has 18 of the kind ability
    And the game has 68 of the kind specialty

  Scenario: A banned quality is never held, so the formulas that ask after it go on working
    When the house rule:
      """
      remove = ["fast", "heir"]
      """
    Then Aldric has Movement 4 and Sprint 16
    And for Aldric, Heirloom requires exactly Head of House

  Scenario: What cannot do without it must go too
    Then the table cannot adopt this [bad-pack]:
      """
      remove = ["sponsor"]
      """
    And the refusal mentions "landed.requires"
    And the refusal mentions "house.toml removes it"

  Scenario: A check goes by the id that its refusal shows
    Then Aldric cannot take Nemesis [too-many-drawbacks]
    When the house rule:
      """
      remove = ["too-many-drawbacks"]
      """
    Then Aldric can take Nemesis
