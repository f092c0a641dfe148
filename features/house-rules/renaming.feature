Feature: Renaming
  A rename carries ranks, prices and history over, and every formula follows it.

  Rule: The ledger's entries follow the new name

    Background:
      Given a milestone campaign
      And Mira is a ready-made character

    Scenario: A rank, the formula that reads it, and its history
      When the house rule:
        """
        rename.vigor = "Might"
        rename.stamina = "Wind"
        """
      Then Mira has Might 3, Maximum Wind 7 and Wind 7
      And Mira's Might rests on 3 entries
      And Mira cannot raise Vigor [unknown-trait]

    Scenario: An entry made under the old name can still be undone or refunded
      Given the GM gives Mira a milestone
      And Mira raises Lore to 2
      And the house rule:
        """
        rename.lore = "Arcana"
        rename.skill-points = "Pips"
        """
      When the GM refunds Mira Arcana 1
      Then Mira has Arcana 1 and Pips 1
      When the GM undoes that
      And the GM enters `undo 13`
      Then Mira has Arcana 1 and Pips 1

    Scenario: Two names may change places
      When the house rule:
        """
        rename.vigor = "Melee"
        rename.melee = "Vigor"
        """
      Then Mira has Melee 3, Vigor 1 and Maximum Stamina 7

    Scenario: The old name may go to something new
      When the house rule:
        """
        rename.melee = "Swords"
        traits.skill.each.melee = {}
        """
      Then Mira has Swords 1 and Melee 0

    Scenario: The name may change again, and change back
      Given the house rule:
        """
        rename.melee = "Swords"
        """
      When the house rule:
        """
        rename.melee = "Blades"
        """
      Then Mira has Blades 1
      When the table goes back to the book
      Then Mira has Melee 1

    Scenario: A house's own trait is renamed by saying what it was called
      Given the house rule:
        """
        traits.skill.each.sailing = {}
        """
      And the GM grants Mira Sailing 2
      When the house rule:
        """
        traits.skill.each.seafaring = {}
        rename.sailing = "seafaring"
        """
      Then Mira has Seafaring 2
      When the house rule:
        """
        traits.skill.each.seafaring = {}
        """
      Then Mira has Seafaring 2

    Scenario: Taking the name of a removed trait never takes its ranks
      Then the table cannot adopt this [in-use]:
        """
        remove = ["melee"]
        rename.lore = "Melee"
        """
      When the house rule:
        """
        remove = ["lore"]
        rename.melee = "Lore"
        """
      Then Mira has Lore 1

    Scenario: Gear made up at the table keeps its own name
      Given the GM gives Mira Lore
      When the house rule:
        """
        rename.lore = "Arcana"
        """
      Then Mira can equip Lore

  Rule: So does everything that hangs on it

    Scenario: A Trained mark, a course half done, a heritage and a question answered
      Given a talent campaign
      And Bo is a ready-made character
      And the GM begins a session
      And Bo answers yes to explored
      And the GM awards Bo 5
      And the GM gives Bo 1 week of downtime
      And Bo trains Riding for 4 days
      When the house rule:
        """
        [rename]
        riding = "Driving"
        agi = "DEX"
        human = "Lowlander"
        explored = "Travelled"
        """
      And Bo raises Driving
      Then that costs 6 advancement points
      And that takes 3 days
      And Bo has DEX 14 and Driving Rating 13
      And Bo's Heritage is "Lowlander"
      And Bo holds Adaptable
      And Bo cannot answer yes to travelled [already-done]

    Scenario: An ability's specialties, and the qualities that name it
      Given a sifrp campaign
      And Maelis is a ready-made character
      And Maelis raises Agility (Dodge)
      And Maelis takes Flaw (Agility)
      When the house rule:
        """
        rename.agility = "Grace"
        """
      Then Maelis has Grace (Dodge) 1 and Combat Defense 5
      And Maelis holds Flaw (Grace)
      When Aubrec begins creation
      And Aubrec sets Age to 40
      And Aubrec takes Flaw (Grace)
      Then Aubrec is not reminded of "age demands"

    Scenario: A check
      Given a milestone campaign
      And the house rule:
        """
        rename.spend-every-point = "no-hoarding"
        """
      And Mira begins creation
      Then Mira cannot finish creation [no-hoarding]
