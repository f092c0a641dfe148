Feature: One house rule at a time
  Each is put on top of those in force, and the table is told what changed.

  Background:
    Given a talent campaign
    And Bo is a ready-made character

  Scenario: House rules add up
    When the GM enters `rules set knack-cost=6`
    And the GM enters `rules add edge "Sure Foot" requires.agi=12 adds.movement=1`
    And the GM awards Bo 6
    And the GM gives Bo 1 week of downtime
    And Bo takes Sure Foot
    Then Bo has Movement 11 and Advancement Points 0

  Scenario Outline: The table is told what changed, and from what
    When the GM enters `rules <command>`
    Then the receipt says "<said>"

    Examples:
      | command                                      | said                                                        |
      | set settings.knack-cost=6                    | Knack Cost: 10 → 6                                          |
      | set array=16,14,12,11,10,7                   | Array: 15, 14, 13, 12, 10, 8 → 16, 14, 12, 11, 10, 7        |
      | set array-only=yes                           | Array Only: no → yes                                        |
      | set "hp.max=con * 2"                         | Hit Points, maximum: CON → CON × 2                          |
      | set tough.play.price.advancement-points=4    | Tough, price in play: 10 advancement points → 4 advancement |
      | set rename.riding=Driving                    | Riding becomes Driving                                      |
      | set remove=smithing                          | The skill Smithing is removed                               |
      | add knack Sprinter adds.movement=3           | New knack: Sprinter (adds 3 to Movement)                    |
      | add combat Whips parent=agility              | New skill: Whips                                            |

  Scenario: A heritage from the GM's own book, with its gift
    Given Kit begins creation
    Then Kit cannot set Heritage to Goblin [unknown-heritage]
    And the refusal mentions "rules add heritage"
    When the GM enters `rules add heritage Goblin about="Small and quick."`
    And the GM enters `rules add gift Scurry heritage=goblin adds.movement=2`
    And Kit sets Heritage to Goblin
    Then Kit has Movement 12
    And Bo has Movement 10

  Scenario: A heritage may change a number by itself
    Given Kit begins creation
    When the GM enters `rules add heritage "Half-Elf" adds.movement=1`
    Then the receipt says "house rule: New heritage: Half-Elf (adds 1 to Movement)"
    When Kit sets Heritage to Half-Elf
    Then Kit has Movement 11

  Scenario: A file takes the place of every house rule, and says which it drops
    Given the GM enters `rules set knack-cost=6`
    When the house rule:
      """
      settings.trained-bonus = 4
      """
    Then the receipt says "House rule dropped: Knack Cost: 6 → 10; Trained Bonus: 5 → 4"

  Scenario: An earlier house rule is not taken back from under a later one
    Given the GM enters `rules set knack-cost=6`
    And the GM enters `rules set trained-bonus=4`
    Then the first house rule cannot be taken back alone

  Scenario Outline: A slip is refused, and changes nothing
    Then the GM cannot enter `rules <command>` [<rule>]

    Examples:
      | command                                  | rule           |
      | set knack-cots=6                         | unknown-key    |
      | set settings.knack-cots=6                | bad-pack       |
      | set knack-cost=many                      | bad-pack       |
      | set knack-cost                           | bad-input      |
      | set knack-cost=6 knack-cost=7            | bad-input      |
      | set holdings.knack.each.tuogh.about=Hard | unknown-key    |
      | set remove=light-sleeper                 | in-use         |
      | add knack Tough                          | name-taken     |
      | add knack Sprinter adds.speed=3          | bad-pack       |
      | add skill Sailing                        | bad-input      |
      | add feat Alert                           | unknown-family |

  Scenario: A house rule lets money go into debt, as far as it says
    Then Bo cannot spend 20 money [cannot-afford]
    When the GM enters `rules set money.min=-50`
    And Bo spends 20 money
    Then Bo has Money -20
    And Bo cannot spend 31 money [cannot-afford]
    When the GM awards Bo 25 money
    Then Bo has Money 5
