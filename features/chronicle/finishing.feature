Feature: Qualities, background, possessions and the rest of the sheet

  Background:
    Given a chronicle campaign
    And Aldric begins creation
    And Aldric sets Age to 25

  Rule: A benefit invests a destiny point and demands a drawback, which earns one

    Scenario: A pair leaves the pool as it was
      When Aldric takes Lucky
      Then Aldric has Destiny 3 and Destiny Invested 1
      And Aldric cannot finish creation [paired]
      When Aldric takes Nemesis
      Then Aldric has Destiny 4 and Destiny Earned 1

    Scenario: A drawback needs its benefit too
      When Aldric takes Nemesis
      Then Aldric cannot finish creation [paired]

    Scenario: There is no limit on pairs
      When Aldric takes Lucky, Wealthy, Famous, Sponsor, Artist, Nemesis, Craven, Cursed, Marked and Ward
      Then Aldric has Destiny 4, Destiny Invested 5 and Destiny Earned 5
      And Aldric is not reminded of "drawbacks"

    Scenario: Destiny is never below 0, so the Venerable take the drawback first, or both at once
      Given Aldric sets Age to 90
      Then Aldric cannot take Lucky [cannot-afford]
      When Aldric takes Lucky and Nemesis
      Then Aldric has Destiny 0 and Destiny Invested 1

    Scenario: Destiny is not used before play
      Then Aldric cannot spend 1 destiny [still-in-creation]
      And Aldric cannot burn a destiny point [still-in-creation]
      And the GM cannot award Aldric 10 [still-in-creation]

  Rule: The background event is rolled on 2d6, or chosen

    Scenario Outline: The eleven events
      When Aldric rolls <dice> for background event
      Then Aldric has Background Event <total>
      And Aldric's sheet mentions "<theme>"

      Examples:
        | dice | total | theme          |
        | 1, 1 | 2     | your kin       |
        | 1, 2 | 3     | the wild       |
        | 2, 2 | 4     | greater house  |
        | 1, 4 | 5     | second         |
        | 3, 3 | 6     | road           |
        | 6, 1 | 7     | faith          |
        | 4, 4 | 8     | maester        |
        | 4, 5 | 9     | parent         |
        | 5, 5 | 10    | sold           |
        | 5, 6 | 11    | out of wedlock |
        | 6, 6 | 12    | god            |

    Scenario: It is rolled once, and only the table's events can be chosen
      When Aldric rolls for background event
      Then Aldric cannot roll for background event [already-rolled]
      And Aldric cannot set Background Event to 13 [unknown-background-event]
      But Aldric can set Background Event to 6

  Rule: A Status test gives the starting coin, and half of it must become possessions

    Scenario: Everyone starts with clothes, boots and a dagger, and an heir with a ring
      Then Aldric holds Common Clothes, Boots and Dagger
      And Aldric lacks Signet Ring
      When Aldric takes Heir
      Then Aldric holds Signet Ring

    Scenario: The test is a die for each rank, and is made once
      Given Aldric raises Status to 4
      Then Aldric cannot roll 3, 4, 5 for coin [bad-dice]
      When Aldric rolls 3, 4, 5, 6 for coin
      Then Aldric has Coin 18 dragons
      And Aldric cannot roll for coin [already-rolled]

    Scenario Outline: Qualities modify the test
      Given Aldric raises Status to 3
      And the GM grants Aldric <qualities>
      When Aldric rolls <dice> for coin
      Then Aldric has Coin <dragons> dragons

      Examples:
        | qualities           | dice    | dragons |
        | Heir                | 2, 4, 6 | 12      |
        | Head of House       | 2, 4, 6 | 14      |
        | Anointed            | 2, 4, 6 | 14      |
        | Talented (Status)   | 2, 4, 6 | 13      |
        | Talented (Will)     | 2, 4, 6 | 12      |
        | Ignoble             | 2, 4, 6 | 10      |
        | Reviled             | 2, 4, 6 | 10      |
        | Flaw (Status)       | 2, 4, 6 | 10      |
        | Ignoble and Reviled | 2, 4, 6 | 6       |
        | Outcast             | 4       | 4       |
        | Head for Numbers    | 2, 4, 6 | 12      |

    Scenario: Penalty dice take the lowest faces, and may take them all
      Given Aldric takes Ignoble and Reviled
      When Aldric rolls 6, 6 for coin
      Then Aldric has Coin 0

    Scenario: Status cannot change in creation after the test
      Given Aldric rolls 3, 4 for coin
      Then Aldric cannot raise Status [fixed-by-roll]
      And Aldric cannot trade Status [fixed-by-roll]
      And Aldric cannot take Outcast [fixed-by-roll]

    Scenario: Half is enough, and a star less is not
      Given Aldric takes Lucky and Nemesis
      Then Aldric cannot finish creation [needs-background]
      When Aldric sets Background Event to 6
      Then Aldric cannot finish creation [needs-coin]
      When Aldric rolls 1, 2 for coin
      And Aldric buys Noble Garb for 2204 stars
      Then Aldric cannot finish creation [spend-half]
      When Aldric buys Torch
      And Aldric finishes creation
      Then Aldric has Coin 315 stags

    Scenario: Coin put into the house is no possession, nor is a gift, and nothing is sold
      Given Aldric rolls 1, 1 for coin
      When Aldric spends 1 dragon
      And the GM gives Aldric Longsword
      Then Aldric is reminded of "half"
      And Aldric cannot sell Longsword [still-in-creation]
      And Aldric cannot buy Mail [cannot-afford]

  Rule: The rest of the sheet is words

    Scenario Outline: Every descriptive field is optional text
      When Aldric sets <field> to "<text>"
      Then Aldric's <field> is "<text>"

      Examples:
        | field                   | text         |
        | Culture                 | The North    |
        | Profession              | Sellsword    |
        | House                   | Tarrow       |
        | Gender                  | Man          |
        | Height                  | Six feet     |
        | Weight                  | Lean         |
        | Hair Color              | Red          |
        | Eye Color               | Grey         |
        | Distinguishing Features | One ear      |
        | Appearance              | Road-worn    |
        | Mannerisms              | Whistles     |
        | Personality             | Dry          |
        | Virtues                 | Loyal        |
        | Flaws                   | Proud        |
        | Motivations             | His sister   |
        | Goals                   | A roof       |
        | Image                   | aldric.png   |
        | Voice                   | Low and slow |

    Scenario: Finishing fills the gauges, and what is left of both pools becomes experience
      Given Aldric raises Endurance to 4, Will to 3 and Will (Courage) to 1
      And Aldric takes Lucky and Nemesis
      And Aldric sets Background Event to 6
      And Aldric rolls 1, 1 for coin
      And Aldric buys Soft Leather
      When Aldric finishes creation
      Then Aldric has Experience 230, Ability XP 0, Specialty XP 0, Health 12 and Composure 9
      And Aldric cannot trade Thievery [creation-only]
