Feature: Advancement
  Points are earned by five questions at the end of a session, and spent in downtime.

  Background:
    Given a talent campaign
    And Bo is a ready-made character

  Rule: Each yes is worth a point, once a session

    Scenario Outline: The five questions
      Given the GM begins a session
      When Bo answers yes to <question>
      Then Bo has Advancement Points 1
      And Bo cannot answer yes to <question> [already-done]
      When the GM begins a session
      And Bo answers yes to <question>
      Then Bo has Advancement Points 2

      Examples:
        | question     |
        | participated |
        | explored     |
        | defeated     |
        | peaceful     |
        | roleplayed   |

    Scenario: Five yeses are five points, for each character who was there
      Given Kit is a ready-made character
      And the GM begins a session with Bo
      When all answer yes to participated, explored, defeated, peaceful and roleplayed
      Then Bo has Advancement Points 5
      And Kit has Advancement Points 0

    Scenario: Someone recorded as absent answers only by the GM's leave
      Given Kit is a ready-made character
      And the GM begins a session with Kit
      Then Bo cannot answer yes to roleplayed [absent]
      When Bo answers yes to roleplayed, waiving [absent]
      Then Bo has Advancement Points 1

    Scenario: The questions need a session
      Then Bo cannot answer yes to participated [needs-session]

    Scenario: A late answer counts toward its own session
      Given the GM begins a session
      And Bo answers yes to participated
      And the GM begins a session
      Then Bo cannot answer yes to participated for session 1 [already-done]
      When Bo answers yes to explored for session 1
      And Bo answers yes to explored
      Then Bo has Advancement Points 3

  Rule: A Trained skill costs its new bonus, and an Untrained one twice that

    Background:
      Given the GM awards Bo 60
      And the GM gives Bo 10 weeks of downtime

    Scenario Outline: A point of a Trained skill
      Given the GM grants Bo Swords <from>
      When Bo raises Swords
      Then that costs <price> advancement points
      And that takes 1 week

      Examples:
        | from | price |
        | 5    | 6     |
        | 6    | 7     |
        | 7    | 8     |
        | 8    | 9     |
        | 9    | 10    |

    Scenario Outline: A point of an Untrained skill, which stays Untrained however high it goes
      Given the GM grants Bo History <from>
      When Bo raises History
      Then that costs <price> advancement points
      And that takes 1 week

      Examples:
        | from | price |
        | 0    | 2     |
        | 1    | 4     |
        | 2    | 6     |
        | 3    | 8     |
        | 4    | 10    |
        | 5    | 12    |
        | 6    | 14    |
        | 7    | 16    |
        | 8    | 18    |
        | 9    | 20    |

    Scenario: The cap is 10
      When Bo raises Swords to 10
      Then that costs 40 advancement points
      And that takes 5 weeks
      And Bo cannot raise Swords [at-cap]

    Scenario: Points do not stretch, and buy neither attributes nor marks
      Then Bo cannot raise History to 8 [cannot-afford]
      And Bo cannot raise STR [not-for-sale]
      And Bo cannot mark History [creation-only]
      And Bo cannot set Heritage to elf [creation-only]

  Rule: A point takes a week, or a day with a teacher 3 above the pupil

    Background:
      Given the GM awards Bo 60

    Scenario: Six days are not a week, and unused days are kept
      Given the GM gives Bo 6 days of downtime
      Then Bo cannot raise Swords [training-time]
      When the GM gives Bo 3 days of downtime
      And Bo raises Swords
      Then Bo has Swords 6 and Downtime 2 days

    Scenario: A course may span downtimes, and points are paid when the rank is taken
      Given the GM gives Bo 4 days of downtime
      When Bo trains Swords for 4 days
      Then Bo has Swords 5, Advancement Points 60 and Downtime 0
      When the GM gives Bo 1 week of downtime
      Then Bo cannot raise Swords with a teacher of rank 9 [course-fixed]
      When Bo raises Swords
      Then that takes 3 days
      And Bo has Swords 6 and Advancement Points 54

    Scenario: A day goes to one course
      Given the GM gives Bo 1 week of downtime
      Then Bo cannot raise Swords and Bows [training-time]

    Scenario: A teacher from outside the party
      Given the GM gives Bo 1 week of downtime
      Then Bo cannot raise Swords with a teacher of rank 7 [teacher-unqualified]
      When Bo raises Swords with a teacher of rank 8
      Then that takes 1 day
      And that costs 6 advancement points

    Scenario: Nobody stands 3 above a bonus of 8, so the last two points take a week each
      Given the GM grants Bo Swords 8
      And the GM gives Bo 1 week of downtime
      Then Bo cannot raise Swords with a teacher of rank 10 [teacher-unqualified]
      And Bo cannot raise Swords with a teacher of rank 11 [teacher-unqualified]
      But Bo can raise Swords

    Scenario: A teacher is checked for each point, and spends no days
      Given Kit is a ready-made character
      And the GM grants Kit History 5
      And the GM gives everyone 1 week of downtime
      When Bo raises History to 3 taught by Kit
      Then Bo has Downtime 4 days
      And Kit has Downtime 7 days
      And Bo cannot raise History taught by Kit [teacher-unqualified]

    Scenario: Nobody teaches themselves, and the retired teach nobody
      Given Kit is a ready-made character
      And the GM grants Kit History 5
      And the GM gives Bo 1 week of downtime
      And Kit retires
      Then Bo cannot raise History taught by Bo [no-teacher]
      And Bo cannot raise History taught by Kit [retired]

  Rule: A knack costs 10 points and a week

    Scenario: Points and time are both needed
      Given the GM awards Bo 9
      And the GM gives Bo 6 days of downtime
      Then Bo cannot take Tough [cannot-afford]
      When the GM awards Bo 1
      Then Bo cannot take Tough [training-time]
      When the GM gives Bo 1 day of downtime
      And Bo takes Tough
      Then Bo has Advancement Points 0, Downtime 0, Maximum Hit Points 15 and Hit Points 13

    Scenario: A teacher does not shorten it, and no knack is taken twice
      Given the GM awards Bo 20
      And the GM gives Bo 2 weeks of downtime
      Then Bo cannot train Tough for 1 day with a teacher of rank 10 [no-teacher]
      And Bo cannot take Light Sleeper [already-held]
