Feature: The nineteen abilities and their 71 specialties
  The list of specialties is closed. It is the published game's, and counts as assumed.

  Background:
    Given a chronicle campaign
    And Aldric begins creation
    And Aldric sets Age to 25

  Scenario: Nothing else exists
    Then the game has 19 of the kind ability
    And the game has 71 of the kind specialty
    And Aldric cannot raise Fighting (Catapults) [unknown-trait]

  Scenario Outline: Every ability starts at 2
    Then Aldric has <ability> 2
    When Aldric raises <ability>
    Then that costs 10 ability XP

    Examples:
      | ability         |
      | Agility         |
      | Animal Handling |
      | Athletics       |
      | Awareness       |
      | Cunning         |
      | Deception       |
      | Endurance       |
      | Fighting        |
      | Healing         |
      | Knowledge       |
      | Language        |
      | Marksmanship    |
      | Persuasion      |
      | Status          |
      | Stealth         |
      | Survival        |
      | Thievery        |
      | Warfare         |
      | Will            |

  Scenario Outline: A specialty starts at 0, and never outranks its ability
    Given Aldric raises <ability> to 3
    When Aldric raises <ability> (<specialty>) to 3
    Then that costs 30 specialty XP
    And Aldric cannot raise <ability> (<specialty>) to 4 [at-cap]

    Examples:
      | ability         | specialty       |
      | Agility         | Acrobatics      |
      | Agility         | Balance         |
      | Agility         | Contortions     |
      | Agility         | Dodge           |
      | Agility         | Quickness       |
      | Animal Handling | Charm           |
      | Animal Handling | Drive           |
      | Animal Handling | Ride            |
      | Animal Handling | Train           |
      | Athletics       | Climb           |
      | Athletics       | Jump            |
      | Athletics       | Run             |
      | Athletics       | Strength        |
      | Athletics       | Swim            |
      | Athletics       | Throw           |
      | Awareness       | Empathy         |
      | Awareness       | Notice          |
      | Cunning         | Decipher        |
      | Cunning         | Logic           |
      | Cunning         | Memory          |
      | Deception       | Act             |
      | Deception       | Bluff           |
      | Deception       | Cheat           |
      | Deception       | Disguise        |
      | Endurance       | Resilience      |
      | Endurance       | Stamina         |
      | Fighting        | Axes            |
      | Fighting        | Bludgeons       |
      | Fighting        | Brawling        |
      | Fighting        | Fencing         |
      | Fighting        | Long Blades     |
      | Fighting        | Pole-Arms       |
      | Fighting        | Shields         |
      | Fighting        | Short Blades    |
      | Fighting        | Spears          |
      | Healing         | Diagnose        |
      | Healing         | Treat Ailment   |
      | Healing         | Treat Injury    |
      | Knowledge       | Education       |
      | Knowledge       | Research        |
      | Knowledge       | Streetwise      |
      | Marksmanship    | Bows            |
      | Marksmanship    | Crossbows       |
      | Marksmanship    | Siege           |
      | Marksmanship    | Thrown          |
      | Persuasion      | Bargain         |
      | Persuasion      | Charm           |
      | Persuasion      | Convince        |
      | Persuasion      | Incite          |
      | Persuasion      | Intimidate      |
      | Persuasion      | Seduce          |
      | Persuasion      | Taunt           |
      | Status          | Breeding        |
      | Status          | Reputation      |
      | Status          | Stewardship     |
      | Status          | Tournaments     |
      | Stealth         | Blend In        |
      | Stealth         | Sneak           |
      | Survival        | Forage          |
      | Survival        | Hunt            |
      | Survival        | Orientation     |
      | Survival        | Track           |
      | Thievery        | Pick Lock       |
      | Thievery        | Sleight of Hand |
      | Thievery        | Steal           |
      | Warfare         | Command         |
      | Warfare         | Strategy        |
      | Warfare         | Tactics         |
      | Will            | Coordinate      |
      | Will            | Courage         |
      | Will            | Dedication      |
