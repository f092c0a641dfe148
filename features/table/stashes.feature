Feature: A party purse
  A stash holds money and gear, and nothing else. A stag is 7 stars, and Coin is counted in stars.

  Background:
    Given a chronicle campaign
    And Ash is a ready-made character
    And Bay is a ready-made character
    And Cob is a ready-made character
    And the GM makes Purse, a stash
    And the GM awards Purse 100 stags

  Scenario: A stash starts empty, needs no creation, and has no ranks
    Then Purse has Coin 700
    And Purse lacks Dagger and Boots
    And the GM cannot award Purse 10 experience [other-sheet]
    And the GM cannot grant Purse Fighting 3 [other-sheet]

  Scenario: It takes no share of what is given to the party
    When the GM awards everyone 10 stags
    And the GM awards all 10
    Then Purse has Coin 700
    And Ash has Coin 70 and Experience 250

  Scenario Outline: Loot is shared in whole coins of the kind named, and the rest stays
    When Purse shares <amount> among everyone
    Then Ash has Coin <each>
    And Cob has Coin <each>
    And Purse has Coin <left>
    And the receipt says "<said>"

    Examples:
      | amount     | each | left | said                        |
      | 100 stags  | 231  | 7    | Purse keeps the odd 1 stag  |
      | 700 stars  | 233  | 1    | Purse keeps the odd 1 star  |
      | 50 stags   | 112  | 364  | Purse keeps the odd 2 stags |
      | everything | 233  | 1    | Purse keeps the odd 1 star  |

  Scenario: More than there is cannot be shared, nor less than a coin each
    Then Purse cannot share 101 stags among Ash,Bay [cannot-afford]
    And Purse cannot share 2 stags among everyone [uneven-split]

  Scenario: A giver who is one of the party keeps a share
    Given Purse hands 90 stags to Ash
    When Ash shares 90 stags among everyone
    Then Ash has Coin 210
    And Bay has Coin 210

  Scenario: Without a split, each is handed the whole amount
    When Purse hands 10 stags to everyone
    Then Bay has Coin 70
    And Purse has Coin 490

  Scenario: Gear goes in and comes out, and can be shared by count
    Given Ash hands Dagger to Purse
    And Bay hands Dagger to Purse
    And Cob hands Dagger to Purse
    When Purse shares 3 Dagger among Ash,Bay
    Then Ash holds Dagger
    And Bay holds Dagger
    And Purse holds Dagger
    And Cob lacks Dagger

  Scenario: What was shared out rests on what was put in
    Given Purse shares 100 stags among everyone
    Then the award to Purse cannot be taken back alone

  Scenario: Only a stash can be closed
    Then the GM cannot close Ash [not-a-stash]
    When the GM closes Purse
    Then the GM cannot close Purse [no-change]
    But the GM can reopen Purse
