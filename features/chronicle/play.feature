Feature: Experience, training, destiny and coin in play

  Background:
    Given a chronicle campaign
    And Aldric is a ready-made character

  Rule: One currency buys abilities and specialties, at the prices of creation

    Background:
      Given the GM gives Aldric 10 weeks of downtime

    Scenario Outline: A rank, whatever the age's cap was
      Given the GM grants Aldric Fighting <from>
      When Aldric raises Fighting with a teacher of rank 7
      Then that costs <price> experience
      And that takes 1 week

      Examples:
        | from | price |
        | 2    | 10    |
        | 3    | 30    |
        | 4    | 30    |
        | 5    | 30    |
        | 6    | 30    |

      Examples: Assumed
        | from | price |
        | 1    | 30    |

    Scenario: No mortal passes 7, even with the Blood of Heroes
      Given the GM grants Aldric Fighting 7 and Blood of Heroes (Fighting)
      Then Aldric cannot raise Fighting [at-cap]

    Scenario: Status is like any other ability
      Given Aldric raises Fighting with a teacher of rank 3
      When Aldric raises Status to 7 with a teacher of rank 7
      Then that costs 130 experience
      And that takes 5 weeks

    Scenario: A specialty costs 10 a rank and no time, and never outranks its ability
      When Aldric raises Marksmanship (Bows) to 2
      Then that costs 20 experience
      And that takes 0 days
      And Aldric cannot raise Marksmanship (Bows) [at-cap]

    Scenario: The Narrator awards experience, and it does not stretch
      Given Aldric spends 240 experience
      And the GM awards Aldric 9
      Then Aldric cannot raise Will [cannot-afford]
      When the GM awards Aldric 1
      Then Aldric can raise Will

  Rule: A rank takes a week with a better teacher, and 1 + 1d6/2 weeks without

    Scenario: Nothing is learned without downtime
      Then Aldric cannot raise Will with a teacher of rank 3 [training-time]

    Scenario Outline: Training alone, with the half rounded up
      Given the GM gives Aldric 4 weeks of downtime
      When Aldric raises Will, rolling <die>
      Then that takes <weeks> weeks

      Examples:
        | die | weeks |
        | 1   | 2     |
        | 2   | 2     |
        | 3   | 3     |
        | 4   | 3     |
        | 5   | 4     |
        | 6   | 4     |

    Scenario: The die is rolled for each rank
      Given the GM gives Aldric 8 weeks of downtime
      When Aldric raises Will to 4, rolling 1, 6
      Then that takes 6 weeks

    Scenario: Two weeks of three give nothing yet
      Given the GM gives Aldric 2 weeks of downtime
      When Aldric trains Will for 2 weeks, rolling 3
      Then Aldric has Will 2 and Experience 240
      And Aldric cannot raise Will [training-time]
      When the GM gives Aldric 2 weeks of downtime
      Then Aldric cannot raise Will with a teacher of rank 5 [course-fixed]
      When Aldric raises Will
      Then Aldric has Will 3, Experience 230 and Downtime 1 week

    Scenario: A teacher stands at least one rank above the pupil, and spends no days
      Given Osric is a ready-made character
      And the GM grants Osric Fighting 3
      And the GM gives everyone 2 weeks of downtime
      Then Aldric cannot raise Fighting with a teacher of rank 2 [teacher-unqualified]
      When Aldric raises Fighting taught by Osric
      Then Aldric has Fighting 3 and Downtime 1 week
      And Osric has Downtime 2 weeks
      And Aldric cannot raise Fighting taught by Osric [teacher-unqualified]

    Scenario: No teacher stands above the mortal limit
      Given the GM gives Aldric 1 week of downtime
      Then Aldric cannot raise Will with a teacher of rank 8 [teacher-unqualified]

  Rule: Destiny is spent, burned, invested and earned

    Scenario: Spent destiny returns when the story ends, and burned destiny never does
      When Aldric spends 2 destiny
      And Aldric burns a destiny point
      Then Aldric has Destiny 2, Destiny Spent 2 and Destiny Burned 1
      When the GM ends the story
      Then Aldric has Destiny 4, Destiny Spent 0 and Destiny Burned 1

    Scenario: It never drops below 0
      Then Aldric cannot spend 6 destiny [cannot-afford]
      When Aldric burns a destiny point, 5 times
      Then Aldric cannot burn a destiny point [cannot-afford]
      And Aldric cannot take Lucky [cannot-afford]

    Scenario: The Narrator awards more
      When the GM awards Aldric 1 destiny
      Then Aldric has Destiny 6 and Destiny Earned 1

    Scenario: A benefit invests a point and needs no drawback; a drawback earns nothing
      When Aldric takes Lucky
      And Aldric takes Nemesis
      Then Aldric has Destiny 4, Destiny Invested 1 and Destiny Earned 0

    Scenario: Drawbacks never outnumber benefits
      Then Aldric cannot take Nemesis [too-many-drawbacks]
      When Aldric takes Nemesis and Lucky
      Then Aldric cannot drop Lucky [too-many-drawbacks]
      But Aldric can drop Lucky and Nemesis

    Scenario: A benefit lost in the story leaves its point invested, and a mistake taken back does not
      Given Aldric takes Lucky
      And Aldric drops Lucky
      When Aldric takes Wealthy
      And the GM undoes that
      Then Aldric has Destiny 4 and Destiny Invested 1

  Rule: A stag is 7 stars, and a dragon 210 stags

    Scenario Outline: The three coins
      When the GM awards Aldric <amount>
      Then Aldric has Coin <stars>

      Examples:
        | amount   | stars |
        | 1 star   | 1     |
        | 1 stag   | 7     |
        | 1 dragon | 1470  |

    Scenario: Change is made, and nobody spends what they lack
      Given the GM awards Aldric 1 dragon
      When Aldric spends 3 stars
      Then Aldric's Coin is "209 stags and 4 stars"
      And Aldric cannot spend 210 stags [cannot-afford]

    Scenario: Coin changes hands between finished characters, and experience and destiny never do
      Given Osric is a ready-made character
      And Wenna begins creation
      And the GM awards Aldric 1 dragon
      When Aldric hands 10 stags to Osric
      Then Aldric has Coin 200 stags
      And Osric has Coin 10 stags
      But Aldric cannot hand 10 stags to Wenna [still-in-creation]
      And Aldric cannot hand 10 experience to Osric [not-transferable]
      And Aldric cannot hand 1 destiny to Osric [not-transferable]

    Scenario: A sale fetches half the list price
      Given the GM gives Aldric Longsword
      When Aldric sells Longsword
      Then Aldric has Coin 250 stags
      And Aldric lacks Longsword

  Rule: Health and Composure rise and fall in the story

    Scenario Outline: Each stays between 0 and its maximum
      When Aldric loses 4 <gauge>
      Then Aldric has <gauge> 2
      When Aldric loses 4 <gauge>
      Then Aldric has <gauge> 0
      When Aldric regains 9 <gauge>
      Then Aldric has <gauge> 6

      Examples:
        | gauge     |
        | Health    |
        | Composure |

  Scenario: A box once invested is never unspent, unless the GM sets that aside
    Given Aldric takes Lucky
    Then the GM cannot refund Aldric Lucky [not-refundable]
    When the GM refunds Aldric Lucky, waiving [not-refundable]
    Then Aldric has Destiny 5 and Destiny Invested 0
