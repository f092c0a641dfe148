Feature: Rules that tables ask for

  Scenario: Milestone with the table's own skills
    Given a milestone campaign
    And the house rule:
      """
      remove = ["agility", "awareness", "craft", "deception", "influence", "lore", "marksmanship", "melee"]
      traits.skill.each = { arcana = {}, faith = {}, tracking = {} }
      """
    And Mira begins creation
    Then the game has 8 of the kind skill
    And Mira can raise Arcana to 3, Stealth to 3 and Vigor

  Scenario: Milestone with a cap that rises every fifth level, and a level that heals
    Given a milestone campaign
    And Mira is a ready-made character
    And the house rule:
      """
      traits.skill.max = "skill_cap + level // 5"
      procedures.milestone.refills = ["health"]
      """
    When the GM gives Mira a milestone, 3 times
    Then Mira cannot raise Vigor [at-cap]
    When the GM gives Mira a milestone
    Then Mira can raise Vigor
    And Mira has Health 9 and Mana 3

  Scenario: Milestone with a feat every third level
    Given a milestone campaign
    And Mira is a ready-made character
    And the house rule:
      """
      holdings.feat.each.hardy = { adds = { health-max = "level" } }
      holdings.feat.each.alert = {}
      limits.feats = { count = "count(feat)", at-most = "level // 3", say = "One feat every third level." }
      """
    Then Mira cannot take Hardy [feats]
    When the GM gives Mira a milestone, 2 times
    And Mira takes Hardy
    Then Mira has Maximum Health 10
    And Mira cannot take Alert [feats]

  Scenario: Talent with the book's own Array and Talent table
    Given a talent campaign
    And the house rule:
      """
      settings.array = [16, 14, 12, 11, 10, 7]
      tables.talents.rows = [["3-8", 1, "d4"], ["9-13", 2, "d6"], ["14-18", 4, "d10"]]
      """
    And Bo begins creation
    When Bo assigns STR 16, AGI 14, CON 12, INT 11, RES 10 and POI 7
    Then Bo has STR Talent 4, Ranged Damage Bonus d10, Maximum Death Clock 2 and Maximum Composure 1

  Scenario: Talent with no training time, a sixth question, and attributes for sale
    Given a talent campaign
    And Bo is a ready-made character
    And the house rule:
      """
      remove = ["traits.skill.play.training"]
      procedures.answer.options.recapped = "Wrote up the last session"
      traits.attribute.play.price = { advancement-points = "next" }
      """
    And the GM begins a session
    And Bo answers yes to recapped
    And the GM awards Bo 14
    When Bo raises Swords and POI
    Then Bo has Swords 6, POI 9 and Advancement Points 0

  Scenario: Chronicle with no trade, no spending of half, and unpaired qualities
    Given a chronicle campaign
    And the house rule:
      """
      remove = ["procedures.trade", "traded-away", "spend-half", "paired"]
      """
    And Aldric begins creation
    And Aldric sets Age to 16
    And Aldric takes Lucky
    And Aldric sets Background Event to 5
    And Aldric rolls 3, 4 for coin
    When Aldric finishes creation
    Then Aldric has Coin 7 dragons and Destiny 4

  Scenario: Chronicle with specialties that cost their rank, and a quality without its prerequisite
    Given a chronicle campaign
    And Aldric is a ready-made character
    And the house rule:
      """
      traits.specialty.play.price.experience = "10 * next"
      holdings.benefit.each.massive.requires = {}
      """
    When Aldric raises Will (Courage) to 2
    Then that costs 30 experience
    And Aldric can take Massive

  Scenario: Freeform with levels by experience
    Given a freeform campaign
    And the house rule:
      """
      tables.levels.columns = ["experience", "level"]
      tables.levels.rows = [["0-299", 1], ["300-899", 2], ["900+", 3]]
      values.level = "levels(floor(experience)).level"
      """
    And Ike begins creation
    When the GM awards Ike 299.5
    Then Ike has Level 1
    When the GM awards Ike 0.5
    Then Ike has Level 2
