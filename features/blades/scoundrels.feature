Feature: Making and advancing a scoundrel
  Seven dots and one ability at the start. After that, each full XP track buys one advance.

  Background:
    Given a blades campaign
    And Nadja is a ready-made character

  Scenario: Creation wants seven dots, none above 2, an ability and a vice
    Given Cross begins creation
    Then the game has 12 of the kind action
    And Cross cannot raise Hunt to 3 [at-cap]
    And Cross cannot finish creation [dots]
    When Cross raises Hunt to 2, Study to 2, Sway to 2 and Wreck
    Then Cross cannot raise Prowl [cannot-afford]
    And Cross cannot finish creation [ability]
    When Cross takes Playbook Ability (Sixth Sense)
    Then Cross cannot take Mule [cannot-afford]
    And Cross cannot finish creation [vice]
    When Cross sets vice to Stupor
    Then Cross can finish creation

  Scenario: An attribute counts its actions that have a dot
    Then Nadja has Insight 1, Prowess 2, Resolve 2 and Vice Dice 1

  Scenario: The book's example: two desperate rolls and two triggers fill Insight
    Given the GM begins a session
    And the GM enters `desperate Nadja hunt`, 2 times
    And the GM enters `trigger Nadja challenge 2 insight`
    Then Nadja cannot raise Hunt [cannot-afford]
    When the GM enters `trigger Nadja beliefs 2 insight`
    Then Nadja is reminded of "insight xp is full"
    And Nadja cannot raise Prowl [cannot-afford]
    When Nadja raises Hunt
    Then Nadja has Hunt 2 and Insight XP 0

  Scenario: A trigger counts once a session, for 2 at most
    Given the GM begins a session
    Then the GM cannot enter `trigger Nadja beliefs 3` [bad-choice]
    And the GM cannot enter `trigger Nadja payback` [not-vengeful]
    When the GM enters `trigger Nadja beliefs`
    Then the GM cannot enter `trigger Nadja beliefs` [already-done]
    When the GM begins a session
    Then the GM can enter `trigger Nadja beliefs`

  Scenario: The playbook track buys an ability
    Given the GM awards Nadja 7
    Then Nadja cannot take Mule [cannot-afford]
    When the GM awards Nadja 1
    And Nadja takes Mule
    Then Nadja has Playbook XP 0

  Scenario: A track is trained once in a downtime, and a third activity costs a coin
    Given the GM enters `training Nadja insight playbook`
    Then Nadja has Insight XP 1, Playbook XP 1 and Activities 0
    And the GM cannot enter `training Nadja insight` [already-trained]
    And the GM cannot enter `training Nadja resolve` [cannot-afford]
    When the GM awards Nadja 1 coin
    And the GM enters `training Nadja resolve`
    Then that costs 1 coin
    When the GM enters `begin-downtime Nadja`
    Then the GM can enter `training Nadja insight`

  Scenario: Coin goes into the stash at par, and comes out at half
    Given the GM awards Nadja 42 coin
    Then Nadja is reminded of "spend or stash the other 38"
    And the GM cannot enter `stash Nadja 41` [stash-full]
    When the GM enters `stash Nadja 25`
    And the GM enters `cash-out Nadja 2`
    Then Nadja has Stash 21, Coin 19 and Lifestyle 2
    And Nadja's retirement is "Modest"
