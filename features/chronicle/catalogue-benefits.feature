Feature: The 118 benefits and what each requires
  The list is the published game's, and counts as assumed. What they do to a sheet is in effects.feature.

  Background:
    Given a chronicle campaign
    And Aldric is a ready-made character

  Scenario: Nothing else exists
    Then the game has 118 of the kind benefit

  Scenario Outline: A benefit is refused while any one prerequisite falls short
    Then for Aldric, <benefit> requires exactly <prerequisites>
    And that costs 1 destiny

    Examples: Ability
      | benefit                        | prerequisites                         |
      | Artist                         | nothing                               |
      | Beastfriend                    | nothing                               |
      | Connections (Oldtown)          | Knowledge (Streetwise) 1              |
      | Dexterous                      | nothing                               |
      | Eidetic Memory                 | Cunning 2 and Cunning (Memory) 1      |
      | Evaluation                     | Knowledge 3                           |
      | Expertise (Fighting Axes)      | nothing                               |
      | Face in the Crowd              | Stealth 3 and Stealth (Blend In) 1    |
      | Furtive                        | Stealth 4 and Stealth (Sneak) 1       |
      | Gifted Athlete (Athletics Run) | Athletics 4                           |
      | Gifted Teacher                 | Knowledge 4 and Persuasion 3          |
      | Great Hunter                   | Survival 4                            |
      | Guttersnipe                    | nothing                               |
      | Hardy                          | Endurance 3 and Endurance (Stamina) 1 |
      | Head for Numbers               | Status 3 and Status (Stewardship) 1   |
      | Keen Senses                    | Awareness 4                           |
      | Knowledge Focus (Heraldry)     | Knowledge 4                           |
      | Miracle Worker                 | Healing 4                             |
      | Mummer                         | Persuasion 3                          |
      | Polyglot                       | Cunning 4 and Cunning (Decipher) 1    |
      | Sinister                       | nothing                               |
      | Talented (Will)                | nothing                               |
      | Terrain Specialist (Marshes)   | Survival 4                            |
      | Trade                          | nothing                               |

    Examples: Fate
      | benefit                      | prerequisites                                   |
      | Animal Cohort                | Animal Handling 3 and Animal Handling (Train) 1 |
      | Brother of the Night's Watch | nothing                                         |
      | Cadre                        | Persuasion 5                                    |
      | Cohort                       | Status 3                                        |
      | Famous                       | nothing                                         |
      | Greensight                   | Will 5                                          |
      | Head of House                | nothing                                         |
      | Heir                         | nothing                                         |
      | Landed                       | Sponsor                                         |
      | Lucky                        | nothing                                         |
      | Man of the Kingsguard        | Sponsor                                         |
      | Master of Ravens             | Animal Handling 3                               |
      | Night Eyes                   | nothing                                         |
      | Pious                        | Will 3 and Will (Dedication) 1                  |
      | Skinchanger                  | Will 5, Will (Dedication) 3 and Warg            |
      | Sponsor                      | nothing                                         |
      | Warg                         | Will 5, Will (Dedication) 2 and Warg Dreams     |
      | Warg Dreams                  | Will 4, Will (Dedication) 1 and Animal Cohort   |
      | Wealthy                      | nothing                                         |

    Examples: Heritage
      | benefit                | prerequisites |
      | Blood of the First Men | nothing       |
      | Blood of Heroes        | nothing       |
      | Blood of the Ironmen   | nothing       |
      | Blood of the Rhoyne    | nothing       |
      | Blood of Valyria       | nothing       |
      | Blood of the Wildlings | nothing       |
      | Massive                | Endurance 5   |

    Examples: Martial
      | benefit                        | prerequisites                                                        |
      | Accurate                       | Marksmanship 4                                                       |
      | Acrobatic Defense              | Agility 4 and Agility (Acrobatics) 1                                 |
      | Anointed                       | Sponsor                                                              |
      | Armor Mastery                  | nothing                                                              |
      | Axe Fighter I                  | Fighting 4 and Fighting (Axes) 2                                     |
      | Axe Fighter II                 | Fighting 5, Fighting (Axes) 3 and Axe Fighter I                      |
      | Axe Fighter III                | Fighting 6, Fighting (Axes) 4 and Axe Fighter II                     |
      | Berserker                      | nothing                                                              |
      | Bludgeon Fighter I             | Fighting 4 and Fighting (Bludgeons) 2                                |
      | Bludgeon Fighter II            | Fighting 5, Fighting (Bludgeons) 3 and Bludgeon Fighter I            |
      | Bludgeon Fighter III           | Fighting 6, Fighting (Bludgeons) 4 and Bludgeon Fighter II           |
      | Braavosi Fighter I             | Fighting 4 and Fighting (Fencing) 1                                  |
      | Braavosi Fighter II            | Fighting 5, Fighting (Fencing) 2 and Braavosi Fighter I              |
      | Braavosi Fighter III           | Fighting 6, Fighting (Fencing) 3 and Braavosi Fighter II             |
      | Brawler I                      | Fighting 4 and Fighting (Brawling) 1                                 |
      | Brawler II                     | Fighting 4, Fighting (Brawling) 3 and Brawler I                      |
      | Brawler III                    | Fighting 5, Fighting (Brawling) 5 and Brawler II                     |
      | Danger Sense                   | Awareness 4                                                          |
      | Deadly Shot                    | Marksmanship 5                                                       |
      | Deft Hands                     | Agility 4                                                            |
      | Double Shot                    | Marksmanship 5 and Marksmanship (Bows) 3                             |
      | Fast                           | nothing                                                              |
      | Fury                           | Athletics 4 and Athletics (Strength) 2                               |
      | Hail of Steel                  | Marksmanship 4 and Marksmanship (Thrown) 2                           |
      | Improved Armor Mastery         | Armor Mastery                                                        |
      | Inspiring                      | Warfare 4                                                            |
      | Leader of Men                  | Warfare 4 and Warfare (Command) 1                                    |
      | Long Blade Fighter I           | Fighting 4 and Fighting (Long Blades) 2                              |
      | Long Blade Fighter II          | Fighting 5 and Long Blade Fighter I                                  |
      | Long Blade Fighter III         | Fighting 6 and Long Blade Fighter II                                 |
      | Pole-Arm Fighter I             | Fighting 4 and Fighting (Pole-Arms) 2                                |
      | Pole-Arm Fighter III           | Fighting 5 and Pole-Arm Fighter II                                   |
      | Shield Mastery                 | Fighting 3 and Fighting (Shields) 1                                  |
      | Short Blade Fighter I          | Fighting 4 and Fighting (Short Blades) 1                             |
      | Short Blade Fighter II         | Fighting 5 and Short Blade Fighter I                                 |
      | Short Blade Fighter III        | Fighting 6 and Short Blade Fighter II                                |
      | Spear Fighter I                | Fighting 3 and Fighting (Spears) 1                                   |
      | Spear Fighter II               | Spear Fighter I                                                      |
      | Spear Fighter III              | Athletics 5 and Spear Fighter II                                     |
      | Tough                          | Endurance (Resilience) 1                                             |
      | Tourney Knight                 | Fighting 3, Fighting (Spears) 1, Status 3 and Status (Tournaments) 1 |
      | Triple Shot                    | Marksmanship 7, Marksmanship (Bows) 5 and Double Shot                |
      | Water Dancer I                 | Fighting 3 and Fighting (Fencing) 1                                  |
      | Water Dancer II                | Water Dancer I                                                       |
      | Water Dancer III               | Water Dancer II                                                      |
      | Weapon Mastery (Mace)          | nothing                                                              |
      | Weapon Savant                  | Agility 4, Cunning 4 and Fighting 5                                  |

    Examples: Social
      | benefit                        | prerequisites                         |
      | Adept Negotiator               | Deception 3                           |
      | Attractive                     | nothing                               |
      | Authority                      | nothing                               |
      | Cautious Diplomat              | Awareness 4 and Awareness (Empathy) 2 |
      | Charismatic (Persuasion Charm) | Persuasion 3                          |
      | Courteous                      | Persuasion 3                          |
      | Dutiful                        | Will 4                                |
      | Eloquent                       | Language 4 and Persuasion 4           |
      | Favored of Nobles              | nothing                               |
      | Favored of Smallfolk           | nothing                               |
      | Magnetic                       | Charismatic (Persuasion Charm)        |
      | Respected                      | Status (Reputation) 2                 |
      | Stubborn                       | Will 3 and Will (Dedication) 1        |
      | Treacherous                    | nothing                               |
      | Worldly                        | nothing                               |

  Scenario Outline: Some prerequisites can be met in either of two ways
    Given the GM grants Aldric <first>
    Then Aldric cannot take <benefit> [prerequisite]
    When the GM grants Aldric <then>
    Then Aldric can take <benefit>

    Examples:
      | benefit             | first                              | then               |
      | Heirloom            | Sponsor                            | Heir               |
      | Heirloom            | Sponsor                            | Head of House      |
      | Pole-Arm Fighter II | Pole-Arm Fighter I and Athletics 3 | Athletics 4        |
      | Pole-Arm Fighter II | Pole-Arm Fighter I and Fighting 3  | Fighting 4         |
      | Pole-Arm Fighter II | Fighting 4 and Athletics 4         | Pole-Arm Fighter I |

  Scenario: A Maester needs Cunning 3 and two fields of Knowledge Focus
    Given the GM grants Aldric Cunning 3 and Knowledge Focus (Alchemy)
    Then for Aldric, Maester requires exactly Cunning 3 and Knowledge Focus (Heraldry)

  Scenario: Blood of the Andals names an ability of rank 3 or more
    Given the GM grants Aldric Will 3
    Then Aldric cannot take Blood of the Andals (Cunning) [andal-ability]
    But Aldric can take Blood of the Andals (Will)

  Scenario: Some benefits build on another with the same choice
    Then Aldric cannot take Improved Weapon Mastery (Mace) [same-weapon]
    And Aldric cannot take Compelling (Persuasion Charm) [same-specialty]
    When the GM grants Aldric Weapon Mastery (Mace) and Charismatic (Persuasion Charm)
    Then Aldric cannot take Improved Weapon Mastery (Spear) [same-weapon]
    And Aldric cannot take Compelling (Persuasion Taunt) [same-specialty]
    But Aldric can take Improved Weapon Mastery (Mace) and Compelling (Persuasion Charm)

  Scenario: A group has one Heir and one Head of House, which is for the Narrator to see to
    Given Osric is a ready-made character
    When Aldric takes Heir
    Then Aldric's sheet mentions "one to a group"
    And Osric can take Heir

  Scenario Outline: A few benefits can be taken again, with another choice each time
    Given the GM grants Aldric <prerequisites>
    When Aldric takes <benefit> (<one>)
    Then Aldric cannot take <benefit> (<one>) [already-held]
    And Aldric cannot take <benefit> [needs-choice]
    But Aldric can take <benefit> (<another>)

    Examples:
      | benefit                 | one              | another          | prerequisites                                                     |
      | Connections             | Oldtown          | Braavos          | Knowledge (Streetwise) 1                                          |
      | Expertise               | Stealth Sneak    | Will Courage     | Lucky                                                             |
      | Gifted Athlete          | Athletics Run    | Athletics Swim   | Athletics 4                                                       |
      | Knowledge Focus         | Alchemy          | Heraldry         | Knowledge 4                                                       |
      | Talented                | Will             | Status           | Lucky                                                             |
      | Terrain Specialist      | Hills            | Coasts           | Survival 4                                                        |
      | Weapon Mastery          | Mace             | Spear            | Lucky                                                             |
      | Improved Weapon Mastery | Mace             | Spear            | Weapon Mastery (Mace) and Weapon Mastery (Spear)                  |
      | Charismatic             | Persuasion Charm | Persuasion Taunt | Persuasion 3                                                      |
      | Compelling              | Persuasion Charm | Persuasion Taunt | Charismatic (Persuasion Charm) and Charismatic (Persuasion Taunt) |

  Scenario: Every other benefit is taken once
    When Aldric takes Lucky
    Then Aldric cannot take Lucky [already-held]

  Scenario Outline: A character has one Heritage at most
    Given the GM grants Aldric Endurance 5
    When Aldric takes <heritage>
    Then Aldric cannot take Blood of the Andals (Endurance) [one-heritage]

    Examples:
      | heritage               |
      | Blood of the First Men |
      | Blood of Heroes        |
      | Blood of the Ironmen   |
      | Blood of the Rhoyne    |
      | Blood of Valyria       |
      | Blood of the Wildlings |
      | Massive                |
