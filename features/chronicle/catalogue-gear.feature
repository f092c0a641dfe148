Feature: Weapons, armor, steeds and goods
  The lists are the published game's, and count as assumed. Where a price is a range, it is the low end.

  Background:
    Given a chronicle campaign
    And Aldric is a ready-made character
    And the GM grants Aldric Athletics 5, Agility 6 and Animal Handling 7
    And the GM awards Aldric 100 dragons

  Scenario Outline: Weapons
    Given Aldric drops Dagger
    When Aldric buys "<weapon>"
    Then that costs <stags> stags
    And Aldric's <weapon> shows specialty: <specialty>, damage <damage> and two-handed <2H>
    And Aldric's <weapon> shows bulk <bulk>, defensive <defensive> and training <training>

    Examples: Damage is for Athletics 5, Agility 6 and Animal Handling 7
      | weapon            | specialty    | stags | bulk | defensive | training | formula | damage | 2H  |
      | Battleaxe         | Axes         | 50    | 0    | 0         | 0        | Ath     | 5      | no  |
      | Crowbill          | Axes         | 60    | 0    | 0         | 0        | Ath-1   | 4      | no  |
      | Hand Axe          | Axes         | 30    | 0    | 1         | 0        | Ath-1   | 4      | no  |
      | Longaxe           | Axes         | 500   | 1    | 0         | 1        | Ath+3   | 8      | yes |
      | Mattock           | Axes         | 50    | 0    | 0         | 0        | Ath+1   | 6      | yes |
      | Woodsman's Axe    | Axes         | 40    | 0    | 0         | 0        | Ath+1   | 6      | yes |
      | Ball and Chain    | Bludgeons    | 40    | 0    | 0         | 1        | Ath     | 5      | no  |
      | Cudgel            | Bludgeons    | 20    | 0    | 0         | 0        | Ath-1   | 4      | no  |
      | Flail             | Bludgeons    | 100   | 0    | 0         | 2        | Ath+3   | 8      | yes |
      | Mace              | Bludgeons    | 50    | 0    | 0         | 0        | Ath     | 5      | no  |
      | Maul              | Bludgeons    | 80    | 1    | 0         | 0        | Ath+1   | 6      | yes |
      | Morningstar       | Bludgeons    | 80    | 0    | 0         | 0        | Ath     | 5      | no  |
      | Quarterstaff      | Bludgeons    | 0     | 0    | 0         | 0        | Ath     | 5      | yes |
      | Warhammer         | Bludgeons    | 100   | 1    | 0         | 0        | Ath     | 5      | yes |
      | Fist              | Brawling     | 0     | 0    | 0         | 0        | Ath-3   | 2      | no  |
      | Gauntlet          | Brawling     | 0     | 0    | 0         | 0        | Ath-2   | 3      | no  |
      | Improvised        | Brawling     | 0     | 0    | 0         | 0        | Ath-1   | 4      | no  |
      | Knife             | Brawling     | 5     | 0    | 0         | 0        | Ath-2   | 3      | no  |
      | Whip              | Brawling     | 5     | 0    | 0         | 2        | Agi-1   | 5      | no  |
      | Braavosi Blade    | Fencing      | 800   | 0    | 1         | 1        | Agi     | 6      | no  |
      | Left-hand Dagger  | Fencing      | 20    | 0    | 2         | 1        | Agi-1   | 5      | no  |
      | Small Sword       | Fencing      | 300   | 0    | 0         | 0        | Agi-1   | 5      | no  |
      | Arakh             | Long Blades  | 450   | 0    | 0         | 1        | Ath     | 5      | no  |
      | Bastard Sword     | Long Blades  | 700   | 0    | 0         | 1        | Ath+1   | 6      | no  |
      | Greatsword        | Long Blades  | 800   | 0    | 0         | 0        | Ath+3   | 8      | yes |
      | Longsword         | Long Blades  | 500   | 0    | 0         | 0        | Ath+1   | 6      | no  |
      | Halberd           | Pole-Arms    | 100   | 1    | 0         | 1        | Ath+3   | 8      | yes |
      | Peasant Tool      | Pole-Arms    | 10    | 0    | 0         | 0        | Ath+2   | 7      | yes |
      | Pole-axe          | Pole-Arms    | 80    | 1    | 0         | 1        | Ath+3   | 8      | yes |
      | Dagger            | Short Blades | 20    | 0    | 1         | 0        | Agi-2   | 4      | no  |
      | Dirk              | Short Blades | 20    | 0    | 0         | 0        | Agi-2   | 4      | no  |
      | Stiletto          | Short Blades | 30    | 0    | 0         | 1        | Agi     | 6      | no  |
      | Boar Spear        | Spears       | 40    | 0    | 0         | 1        | Ath+1   | 6      | yes |
      | Frog Spear        | Spears       | 25    | 0    | 0         | 1        | Agi+1   | 7      | no  |
      | Pike              | Spears       | 80    | 0    | 0         | 0        | Ath+2   | 7      | yes |
      | Spear             | Spears       | 50    | 0    | 0         | 0        | Ath     | 5      | yes |
      | Tourney Lance     | Spears       | 40    | 1    | 0         | 1        | AH+3    | 10     | no  |
      | Trident           | Spears       | 30    | 0    | 0         | 0        | Ath     | 5      | no  |
      | War Lance         | Spears       | 60    | 2    | 0         | 1        | AH+4    | 11     | no  |
      | Double-curved Bow | Bows         | 500   | 0    | 0         | 1        | Agi+1   | 7      | yes |
      | Hunting Bow       | Bows         | 100   | 0    | 0         | 0        | Agi     | 6      | yes |
      | Longbow           | Bows         | 900   | 0    | 0         | 1        | Agi+2   | 8      | yes |
      | Light Crossbow    | Crossbows    | 150   | 0    | 0         | 0        | Agi+1   | 7      | no  |
      | Medium Crossbow   | Crossbows    | 400   | 0    | 0         | 0        | Agi+1   | 7      | yes |
      | Heavy Crossbow    | Crossbows    | 950   | 0    | 0         | 0        | Agi+2   | 8      | yes |
      | Myrish Crossbow   | Crossbows    | 2000  | 0    | 0         | 1        | Agi+1   | 7      | yes |
      | Javelin           | Thrown       | 20    | 0    | 0         | 0        | Ath     | 5      | no  |
      | Net               | Thrown       | 20    | 0    | 0         | 1        | none    | 0      | no  |
      | Sling             | Thrown       | 0     | 0    | 0         | 0        | Ath-1   | 4      | no  |

  Scenario Outline: Shields
    When Aldric buys <shield>
    Then that costs <stags> stags
    And Aldric's <shield> shows bulk <bulk>, defensive <defensive>, training <training> and damage <damage>

    Examples: Damage is Athletics less 2
      | shield       | stags | bulk | defensive | training | damage |
      | Buckler      | 25    | 0    | 1         | 0        | 3      |
      | Shield       | 30    | 0    | 2         | 0        | 3      |
      | Large Shield | 40    | 1    | 4         | 1        | 3      |
      | Tower Shield | 60    | 2    | 6         | 2        | 3      |

  Scenario Outline: Armor
    When Aldric buys <armor>
    Then that costs <stags> stags
    When Aldric equips <armor>
    Then Aldric has Armor Rating <rating>, Bulk <bulk> and Combat Defense <defense>
    And Aldric's <armor> shows penalty <penalty>

    Examples: Combat Defense is 13 before the penalty
      | armor        | rating | penalty | bulk | stags | defense |
      | Clothing     | 0      | 0       | 0    | 0     | 13      |
      | Robes        | 1      | 0       | 1    | 3     | 13      |
      | Padded       | 1      | 0       | 0    | 200   | 13      |
      | Soft Leather | 2      | 1       | 0    | 300   | 12      |
      | Hard Leather | 3      | 2       | 0    | 400   | 11      |
      | Bone or Wood | 4      | 3       | 1    | 300   | 10      |
      | Ring         | 4      | 2       | 1    | 600   | 11      |
      | Hide         | 5      | 3       | 3    | 400   | 10      |
      | Mail         | 5      | 3       | 2    | 500   | 10      |
      | Breastplate  | 5      | 2       | 3    | 800   | 11      |
      | Scale        | 6      | 3       | 2    | 600   | 10      |
      | Splint       | 7      | 3       | 3    | 1000  | 10      |
      | Brigandine   | 8      | 4       | 3    | 1200  | 9       |
      | Half Plate   | 9      | 5       | 3    | 2000  | 8       |
      | Full Plate   | 10     | 6       | 3    | 3000  | 7       |

  Scenario Outline: Steeds and goods have a price and no bulk
    When Aldric buys <item>
    Then that costs <stags> stags
    And Aldric has Bulk 0

    Examples: Steeds
      | item       | stags |
      | Mule       | 12    |
      | Garron     | 40    |
      | Pony       | 50    |
      | Rounsey    | 50    |
      | Stot       | 50    |
      | Palfrey    | 150   |
      | Courser    | 600   |
      | Destrier   | 1000  |
      | Sand Steed | 1200  |

    Examples: Barding
      | item               | stags |
      | Leather barding    | 1100  |
      | Ring barding       | 2400  |
      | Scale barding      | 2400  |
      | Mail barding       | 3200  |
      | Brigandine barding | 4800  |
      | Plate barding      | 12000 |

    Examples: Vehicles
      | item  | stags |
      | Sled  | 5     |
      | Cart  | 8     |
      | Wagon | 20    |

    Examples: Gear
      | item           | stags |
      | Backpack       | 1     |
      | Saddlebags     | 1     |
      | Sachet         | 1     |
      | Scents         | 1     |
      | Flask          | 2     |
      | Lantern        | 2     |
      | Soldier's tent | 5     |
      | Myrish lens    | 20    |
      | Pavilion       | 30    |
      | Far-eyes       | 300   |
      | Maester's kit  | 50    |
      | Tools          | 10    |
      | Expert tools   | 100   |
      | Arrows         | 10    |
      | Bolts          | 10    |

    Examples: Garb
      | item             | stags |
      | Peasant garb     | 1     |
      | Artisan garb     | 1     |
      | Godsworn garb    | 2     |
      | Traveler garb    | 3     |
      | Entertainer garb | 4     |
      | Maester garb     | 4     |
      | Northern garb    | 4     |
      | Courtier garb    | 10    |
      | Noble garb       | 100   |

    Examples: Instruments
      | item   | stags |
      | Horn   | 3     |
      | Pipes  | 3     |
      | Fiddle | 10    |
      | Flute  | 10    |
      | Harp   | 18    |

  Scenario Outline: A price in pennies, at 8 to the star, rounds up to a whole star
    When Aldric buys "<item>"
    Then that costs <stars> stars

    Examples:
      | item            | pennies | stars |
      | Torch           | 1       | 1     |
      | Feed a day      | 1       | 1     |
      | Stabling a day  | 1       | 1     |
      | Candles         | 2       | 1     |
      | Flint and steel | 2       | 1     |
      | Whetstone       | 3       | 1     |
      | Iron stakes     | 4       | 1     |
      | Oil             | 8       | 1     |
      | Pouch           | 8       | 1     |
      | Waterskin       | 8       | 1     |
      | Lamp            | 10      | 2     |
      | Rope            | 10      | 2     |
      | Ink             | 20      | 3     |
      | Drum            | 20      | 3     |

  Scenario Outline: Some weapons may be thrown
    When Aldric buys <weapon>
    Then Aldric's sheet mentions "thrown for <damage>"

    Examples:
      | weapon     | damage      |
      | Frog Spear | agility + 1 |
      | Hand Axe   | athletics   |
      | Knife      | agility - 1 |
      | Spear      | athletics   |
      | Trident    | athletics   |
