# The choice is made inside the query, so the result must follow from one way of making it.
suite: A LIMIT through a tie, inside a query
include: [../tables/scores.sql]
cases:
  - name: any-rows-of-a-derived-table
    why: The subquery may keep any two rows, and the outer query sorts those.
    tags: [open-choice]
    sql: SELECT name FROM (SELECT name FROM score LIMIT 2) AS s ORDER BY name
    rows: [["b"], ["f"]]
    rejects:
      - [["f"], ["b"]]
      - [["b"], ["b"]]

  - name: count-does-not-depend-on-the-choice
    why: Whichever rows are kept, there are three.
    tags: [open-choice]
    sql: SELECT COUNT(*) FROM (SELECT name FROM score LIMIT 3) AS s
    rows: [[3]]
    rejects:
      - [[7]]

  - name: sum-of-tied-keys-is-fixed
    why: The tied rows agree on what is summed.
    tags: [open-choice]
    sql: SELECT SUM(points) FROM (SELECT points FROM score ORDER BY points LIMIT 3) AS s
    rows: [[50]]
    rejects:
      - [[60]]

  - name: sum-depends-on-the-choice
    why: Row a brings 2, and the tied row adds 1, 2 or nothing.
    tags: [open-choice]
    sql: SELECT SUM(team) FROM (SELECT team FROM score ORDER BY points LIMIT 2) AS s
    rows: [[3]]
    rejects:
      - [[5]]
      - [[1]]

  - name: aggregates-share-one-choice
    why: The minimum and the maximum come from the same two rows.
    tags: [open-choice]
    sql: SELECT MIN(name), MAX(name) FROM (SELECT name FROM score WHERE points = 20 LIMIT 2) AS s
    rows: [["b", "c"]]
    rejects:
      - [["b", "b"]]
      - [["c", "b"]]

  - name: filter-may-leave-nothing
    why: If another tied row was kept, the outer filter finds none.
    tags: [open-choice]
    sql: SELECT name FROM (SELECT name FROM score ORDER BY points LIMIT 2) AS s WHERE name = 'd'
    rows: []
    rejects:
      - [["d"], ["d"]]

  - name: filter-cannot-widen-the-choice
    why: Only one of the tied rows is kept, so the filter cannot find two.
    tags: [open-choice]
    sql: SELECT name FROM (SELECT name FROM score ORDER BY points LIMIT 2) AS s WHERE name > 'a'
    rows: [["c"]]
    rejects:
      - [["b"], ["c"]]
      - []

  - name: join-follows-the-choice
    why: The chosen row brings all its partners, or none if its team is NULL.
    tags: [open-choice]
    sql: |
      SELECT s.name, t.name
      FROM (SELECT * FROM score WHERE points = 20 LIMIT 1) AS s
      JOIN score t ON s.team = t.team
    rows: [["b", "b"], ["b", "e"], ["b", "g"]]
    rejects:
      - [["b", "b"]]
      - [["b", "b"], ["b", "e"], ["d", "a"]]

  - name: padding-follows-the-choice
    why: Exactly one of the tied rows finds itself in the subquery.
    tags: [open-choice]
    sql: |
      SELECT t.name, s.name FROM score t
      LEFT JOIN (SELECT name FROM score WHERE points = 30 LIMIT 1) AS s ON s.name = t.name
      WHERE t.points = 30
    rows: [["e", null], ["f", "f"]]
    rejects:
      - [["e", "e"], ["f", "f"]]
      - [["e", null], ["f", null]]

  - name: scalar-takes-any-tied-row
    why: The value is that of one of the best rows.
    tags: [open-choice]
    sql: SELECT (SELECT name FROM score WHERE points > 0 ORDER BY points DESC LIMIT 1)
    rows: [["f"]]
    rejects:
      - [["d"]]
      - [[null]]

  - name: correlated-scalar-chooses-for-each-row
    why: Each outer row gets any name from its own group.
    tags: [open-choice]
    sql: |
      SELECT points, (SELECT name FROM score t WHERE t.points = s.points ORDER BY t.points LIMIT 1)
      FROM score s WHERE team = 2
    rows: [[10, "a"], [20, "c"], [30, "f"]]
    rejects:
      - [[10, "a"], [20, "e"], [30, "f"]]

  - name: equal-outer-rows-may-choose-differently
    why: A correlated subquery chooses anew each time that it runs.
    tags: [open-choice]
    sql: |
      SELECT (SELECT name FROM score t WHERE t.points = s.points ORDER BY t.points LIMIT 1)
      FROM score s WHERE points = 30
    rows: [["e"], ["f"]]
    rejects:
      - [["e"], ["d"]]

  - name: in-follows-the-choice
    why: The set has row a and one of the tied rows.
    tags: [open-choice]
    sql: SELECT name FROM score WHERE name IN (SELECT name FROM score ORDER BY points LIMIT 2)
    rows: [["a"], ["c"]]
    rejects:
      - [["a"], ["e"]]
      - [["b"], ["c"]]

  - name: not-in-may-meet-a-null
    why: If the row with the NULL team is chosen, NOT IN keeps nothing.
    tags: [open-choice]
    sql: SELECT name FROM score WHERE team NOT IN (SELECT team FROM score WHERE points = 20 LIMIT 1)
    rows: []
    rejects:
      - [["c"]]

  - name: exists-does-not-depend-on-the-choice
    why: Any row is as good as another for EXISTS.
    tags: [open-choice]
    sql: SELECT COUNT(*) FROM score WHERE EXISTS (SELECT name FROM score LIMIT 1)
    rows: [[7]]

  - name: two-subqueries-choose-apart
    why: The same text twice is two choices.
    tags: [open-choice]
    sql: |
      SELECT x.name, y.name
      FROM (SELECT name FROM score WHERE points = 30 LIMIT 1) AS x,
        (SELECT name FROM score WHERE points = 30 LIMIT 1) AS y
    rows: [["e", "f"]]
    rejects:
      - [["e", "e"], ["f", "f"]]

  - name: each-use-of-a-view-chooses-anew
    why: A view is its text, so two uses may differ.
    tags: [open-choice]
    setup: CREATE VIEW one AS SELECT name FROM score WHERE points = 30 LIMIT 1;
    sql: SELECT x.name, y.name FROM one x, one y
    rows: [["f", "e"]]
    rejects:
      - [["f", "a"]]

  - name: with-chooses-once
    why: Every use of a WITH table sees the same rows.
    tags: [open-choice]
    sql: |
      WITH one AS (SELECT name FROM score WHERE points = 30 LIMIT 1)
      SELECT x.name, y.name FROM one x, one y
    rows: [["f", "f"]]
    rejects:
      - [["e", "f"]]

  - name: union-of-two-choices
    why: The branches may pick the same row or different ones.
    tags: [open-choice]
    sql: |
      (SELECT name FROM score WHERE points = 30 LIMIT 1)
      UNION (SELECT name FROM score WHERE points = 30 LIMIT 1)
    rows: [["e"], ["f"]]
    rejects:
      - [["e"], ["e"]]
      - []

  - name: except-a-choice
    why: Whichever row is subtracted, two remain.
    tags: [open-choice]
    sql: |
      SELECT name FROM score WHERE points = 20
      EXCEPT (SELECT name FROM score WHERE points = 20 LIMIT 1)
    rows: [["c"], ["d"]]
    rejects:
      - [["b"], ["c"], ["d"]]
      - [["b"]]

  - name: groups-follow-the-choice
    why: Two chosen rows make one group of two, or two groups of one.
    tags: [open-choice]
    sql: |
      SELECT points, COUNT(*)
      FROM (SELECT points FROM score WHERE points < 30 LIMIT 2) AS s
      GROUP BY points
    rows: [[20, 2]]
    rejects:
      - [[10, 2]]
      - [[10, 1], [20, 2]]

  - name: choice-within-a-choice
    why: The outer LIMIT picks among what the inner one kept, so a cannot be last.
    tags: [open-choice]
    sql: |
      SELECT name FROM (SELECT name FROM score ORDER BY points LIMIT 2) AS s
      ORDER BY name DESC LIMIT 1
    rows: [["c"]]
    rejects:
      - [["a"]]

  - name: offset-inside-a-subquery
    why: The row after the skipped ones is any of its group.
    tags: [open-choice]
    sql: SELECT UPPER(name) FROM (SELECT name FROM score ORDER BY points LIMIT 1 OFFSET 4) AS s
    rows: [["E"]]
    rejects:
      - [["D"]]
