# A group that is cut gives any of its rows, in the right number.
suite: LIMIT and OFFSET that cut a tie
include: [../tables/scores.sql]
cases:
  - name: limit-without-order
    why: Any two rows will do, but they must be two rows of the table.
    tags: [ties]
    sql: SELECT name FROM score LIMIT 2
    rows: [["f"], ["a"]]
    rejects:
      - [["a"], ["a"]]
      - [["a"], ["z"]]
      - [["a"]]
      - [["a"], ["b"], ["c"]]

  - name: offset-without-order
    why: Any rows may be skipped, and only the number left is fixed.
    tags: [ties]
    sql: SELECT name FROM score LIMIT 5 OFFSET 5
    rows: [["d"], ["g"]]
    rejects:
      - [["a"], ["b"], ["c"], ["d"], ["e"]]

  - name: limit-respects-multiplicity
    why: A value may appear only as often as the table has it.
    tags: [ties]
    sql: SELECT points FROM score LIMIT 3
    rows: [[20], [20], [20]]
    rejects:
      - [[30], [30], [30]]
      - [[10], [10], [20]]

  - name: chosen-rows-stay-whole
    why: The columns of a result row come from one table row.
    tags: [ties]
    sql: SELECT name, team FROM score ORDER BY points LIMIT 2
    rows: [["a", 2], ["c", null]]
    rejects:
      - [["a", 2], ["c", 1]]

  - name: cut-in-the-last-group
    why: Earlier groups are complete, and the last gives any of its rows.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points LIMIT 3
    rows: [["a"], ["b"], ["c"]]
    rejects:
      - [["b"], ["c"], ["d"]]
      - [["a"], ["b"], ["e"]]
      - [["a"], ["b"], ["b"]]
      - [["b"], ["a"], ["c"]]

  - name: cut-in-the-first-group
    why: Either of the two best rows may be the one.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points DESC NULLS LAST LIMIT 1
    rows: [["f"]]
    rejects:
      - [["d"]]
      - [["e"], ["f"]]

  - name: limit-at-a-boundary
    why: No group is cut, so the rows are fixed and only their order is open.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points LIMIT 4
    rows: [["a"], ["b"], ["c"], ["d"]]
    rejects:
      - [["a"], ["b"], ["c"], ["e"]]

  - name: offset-cuts-a-group
    why: Any one of b, c and d is left over, and both e and f follow.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points LIMIT 3 OFFSET 3
    rows: [["d"], ["f"], ["e"]]
    rejects:
      - [["c"], ["d"], ["e"]]
      - [["e"], ["f"], ["g"]]

  - name: both-ends-in-one-group
    why: The window lies inside a tie, so any of its rows fits.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points LIMIT 1 OFFSET 2
    rows: [["b"]]
    rejects:
      - [["a"]]
      - [["e"]]

  - name: both-ends-in-different-groups
    why: Each end is chosen on its own, in the right number.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points LIMIT 3 OFFSET 2
    rows: [["b"], ["d"], ["f"]]
    rejects:
      - [["b"], ["e"], ["f"]]
      - [["b"], ["c"], ["d"]]

  - name: cut-in-the-null-group
    why: The NULL keys are a tie like any other.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY NULLIF(points, 20) DESC LIMIT 2
    rows: [["b"], ["c"]]
    rejects:
      - [["g"], ["e"]]

  - name: cut-among-equal-rows
    why: When the tied rows look alike, there is only one result.
    tags: [ties]
    sql: SELECT points FROM score ORDER BY points LIMIT 3
    rows: [[10], [20], [20]]
    rejects:
      - [[10], [20], [30]]

  - name: hidden-key-limits-a-value
    why: Team 2 is in both groups, but each group has it only once.
    tags: [ties]
    sql: SELECT team FROM score ORDER BY points LIMIT 3
    rows: [[2], [1], [2]]
    rejects:
      - [[2], [2], [2]]
      - [[1], [2], [2]]

  - name: second-key-shrinks-the-choice
    why: Only rows equal on both keys compete for the last place.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points, COALESCE(team, 1) LIMIT 2
    rows: [["a"], ["b"]]
    rejects:
      - [["a"], ["d"]]

  - name: cut-among-groups
    why: Either of the two largest teams may be shown, with its own sum.
    tags: [ties]
    sql: SELECT team, SUM(points) FROM score GROUP BY team ORDER BY COUNT(*) DESC LIMIT 1
    rows: [[2, 60]]
    rejects:
      - [[2, 50]]
      - [[null, 20]]

  - name: cut-after-distinct
    why: The chosen rows are different from each other.
    tags: [ties]
    sql: SELECT DISTINCT points FROM score LIMIT 3
    rows: [[30], [null], [10]]
    rejects:
      - [[20], [20], [30]]

  - name: cut-after-union
    why: UNION leaves each value once for LIMIT to choose from.
    tags: [ties]
    sql: SELECT team FROM score UNION SELECT 3 LIMIT 2
    rows: [[3], [null]]
    rejects:
      - [[1], [1]]

  - name: cut-after-union-all
    why: The rows may all come from the last branch.
    tags: [ties]
    sql: |
      SELECT name FROM score WHERE team = 1
      UNION ALL SELECT name FROM score WHERE team = 2 LIMIT 2
    rows: [["f"], ["a"]]
    rejects:
      - [["b"], ["e"], ["a"], ["d"]]

  - name: cut-among-join-partners
    why: Any partner of the first left row may be shown.
    tags: [ties]
    sql: SELECT x.name, y.name FROM score x JOIN score y ON x.team = y.team ORDER BY x.name LIMIT 1
    rows: [["a", "f"]]
    rejects:
      - [["a", "b"]]
      - [["b", "b"]]

  - name: cut-never-pads-a-matched-row
    why: Cutting the right table early would pad a row that has a partner.
    tags: [ties]
    sql: |
      SELECT x.name, y.name FROM score x
      LEFT JOIN score y ON x.points = y.points WHERE x.team = 2 LIMIT 1
    rows: [["f", "e"]]
    rejects:
      - [["f", null]]
