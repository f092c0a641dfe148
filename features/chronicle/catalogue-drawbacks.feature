Feature: The 35 drawbacks and what each afflicts
  From Middle Age on, some drawbacks must afflict certain abilities. The list is the published game's, and
  counts as assumed. Each character here takes one drawback for "any", then the one in question.

  Background:
    Given a chronicle campaign
    And Aldric begins creation
    And Aldric sets Age to 40
    And Osric begins creation
    And Osric sets Age to 60

  Scenario: Nothing else exists
    Then the game has 35 of the kind drawback

  Scenario Outline: These meet the demands of both Middle Age and Old
    When Aldric,Osric take Flaw (Thievery) and <drawback>
    Then Aldric is not reminded of "age demands"
    And Osric is not reminded of "age demands"

    Examples:
      | drawback          | afflicts              |
      | Childhood Disease | Endurance             |
      | Crippled          | Athletics             |
      | Dwarf             | Persuasion, Athletics |
      | Flaw (Agility)    | Agility               |
      | Flaw (Athletics)  | Athletics             |
      | Flaw (Endurance)  | Endurance             |
      | Inept             | Agility               |
      | Maimed (Leg)      | Persuasion, Athletics |
      | Poor Health       | Endurance             |
      | Sickly            | Endurance             |

  Scenario Outline: These meet only the demands of the Old and older
    When Aldric,Osric take Flaw (Thievery) and <drawback>
    Then Aldric is reminded of "age demands"
    But Osric is not reminded of "age demands"

    Examples:
      | drawback            | afflicts                           |
      | Cruel Insanity      | Awareness                          |
      | Flaw (Awareness)    | Awareness                          |
      | Flaw (Cunning)      | Cunning                            |
      | Flaw (Fighting)     | Fighting                           |
      | Flaw (Marksmanship) | Marksmanship                       |
      | Forgetful           | Cunning                            |
      | Haughty             | Awareness                          |
      | Haunted             | Awareness                          |
      | Impaired Sense      | Awareness                          |
      | Maimed (Arm)        | Persuasion, Fighting, Marksmanship |
      | Supreme Arrogance   | Awareness                          |

  Scenario Outline: These count only as "any one drawback"
    When Aldric,Osric take Flaw (Thievery) and <drawback>
    Then Aldric is reminded of "age demands"
    And Osric is reminded of "age demands"

    Examples:
      | drawback            | afflicts              |
      | Bastard Born        | Persuasion            |
      | Bound to the Bottle | nothing               |
      | Craven              | nothing               |
      | Cursed              | nothing               |
      | Debt                | nothing               |
      | Disturbing Habit    | Persuasion            |
      | Eunuch              | Persuasion            |
      | Fear                | nothing               |
      | Flaw (Will)         | Will                  |
      | Furious             | Persuasion            |
      | Honor-Bound         | Deception             |
      | Ignoble             | Persuasion, Status    |
      | Lascivious          | Persuasion            |
      | Marked              | Persuasion            |
      | Mute                | Persuasion, Deception |
      | Naïve               | nothing               |
      | Nemesis             | nothing               |
      | Outcast             | Status                |
      | Reviled             | Status                |
      | Threatening         | Persuasion            |
      | Ward                | Persuasion            |

  Scenario: Only the Old and older can be Feeble
    Then Aldric cannot take Feeble [old-only]
    When Osric takes Nemesis and Feeble
    Then Osric is not reminded of "age demands"

  Scenario Outline: Only a man can be a Eunuch
    When Aldric sets Gender to <female>
    And Osric sets Gender to <male>
    Then Aldric cannot take Eunuch [male-only]
    But Osric can take Eunuch

    Examples:
      | female | male   |
      | Female | Male   |
      | woman  | he/him |

  Scenario: Flaws repeat, but stay fewer than the ability's rank
    Given Aldric raises Agility to 3
    When Aldric takes Flaw (Agility) and Flaw (Agility)
    Then Aldric cannot take Flaw (Agility) [fewer-flaws]
    And Aldric cannot take Flaw [needs-choice]

  Scenario: Every other drawback is taken once
    When Aldric takes Craven
    Then Aldric cannot take Craven [already-held]
