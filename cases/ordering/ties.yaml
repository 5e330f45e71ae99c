# `rows` is deliberately not the order that a stable sort would give.
suite: "Ties: what ORDER BY leaves open"
include: [../tables/scores.sql]
cases:
  - name: no-order-by-allows-any-order
    why: Without ORDER BY any order will do, but each row must be there once.
    tags: [ties]
    sql: SELECT name FROM score WHERE team = 2
    rows: [["f"], ["a"], ["d"]]
    rejects:
      - [["a"], ["d"]]
      - [["a"], ["d"], ["f"], ["f"]]

  - name: duplicates-are-counted
    why: The same values in other numbers are another result.
    tags: [ties]
    sql: SELECT points FROM score WHERE points > 10
    rows: [[30], [20], [20], [30], [20]]
    rejects:
      - [[20], [20], [30], [30], [30]]
      - [[20], [30]]

  - name: any-order-within-a-tie
    why: Tied rows may be shuffled, but may not cross into another group.
    tags: [ties]
    sql: SELECT name, points FROM score WHERE points > 0 ORDER BY points
    rows: [["a", 10], ["c", 20], ["b", 20], ["d", 20], ["f", 30], ["e", 30]]
    rejects:
      - [["a", 10], ["b", 20], ["c", 20], ["e", 30], ["d", 20], ["f", 30]]

  - name: ties-on-an-unselected-key
    why: The hidden key still decides which rows may swap.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points
    rows: [["a"], ["c"], ["d"], ["b"], ["f"], ["e"], ["g"]]
    rejects:
      - [["a"], ["b"], ["c"], ["e"], ["d"], ["f"], ["g"]]
      - [["b"], ["a"], ["c"], ["d"], ["e"], ["f"], ["g"]]

  - name: equal-rows-in-different-groups
    why: The same value may belong to several groups, and each group needs its own.
    tags: [ties]
    sql: SELECT team FROM score WHERE points > 0 ORDER BY points
    rows: [[2], [null], [1], [2], [2], [1]]
    rejects:
      - [[2], [2], [2], [null], [1], [1]]
      - [[1], [2], [2], [null], [2], [1]]

  - name: descending-ties
    why: DESC reverses the groups, and says nothing of the order inside them.
    tags: [ties]
    sql: SELECT name FROM score WHERE points > 0 ORDER BY points DESC
    rows: [["f"], ["e"], ["c"], ["b"], ["d"], ["a"]]
    rejects:
      - [["a"], ["b"], ["c"], ["d"], ["e"], ["f"]]

  - name: nulls-are-one-tie-group
    why: Rows with NULL keys may come in any order among themselves.
    tags: [ties]
    sql: SELECT name FROM score WHERE team = 1 ORDER BY NULLIF(points, 20)
    rows: [["e"], ["b"], ["g"]]
    rejects:
      - [["b"], ["e"], ["g"]]

  - name: second-key-narrows-the-ties
    why: Only rows equal on both keys may swap.
    tags: [ties]
    sql: SELECT name FROM score WHERE points > 0 ORDER BY points, COALESCE(team, 1)
    rows: [["a"], ["b"], ["c"], ["d"], ["e"], ["f"]]
    rejects:
      - [["a"], ["d"], ["b"], ["c"], ["e"], ["f"]]

  - name: expression-makes-ties
    why: Different values tie when the key maps them together.
    tags: [ties]
    sql: SELECT points FROM score WHERE team = 2 ORDER BY points % 20
    rows: [[20], [30], [10]]
    rejects:
      - [[10], [20], [30]]

  - name: all-rows-tie
    why: A key that is the same everywhere orders nothing.
    tags: [ties]
    sql: SELECT name FROM score WHERE team = 2 ORDER BY team
    rows: [["f"], ["a"], ["d"]]

  - name: groups-tie-on-their-count
    why: Groups of equal size may come in either order.
    tags: [ties]
    sql: SELECT team FROM score GROUP BY team ORDER BY COUNT(*) DESC
    rows: [[2], [1], [null]]
    rejects:
      - [[1], [null], [2]]

  - name: join-partners-tie
    why: Sorting by the left table leaves each row's partners in any order.
    tags: [ties]
    sql: |
      SELECT x.name, y.name FROM score x JOIN score y ON x.points = y.points
      WHERE x.points = 30 ORDER BY x.name
    rows: [["e", "f"], ["e", "e"], ["f", "e"], ["f", "f"]]
    rejects:
      - [["e", "e"], ["f", "e"], ["e", "f"], ["f", "f"]]

  - name: union-branches-interleave
    why: Tied rows from different branches have no order by branch.
    tags: [ties]
    sql: |
      SELECT points, 1 AS branch FROM score WHERE team = 2
      UNION ALL SELECT points, 2 FROM score WHERE name IN ('b', 'e')
      ORDER BY points
    rows: [[10, 1], [20, 2], [20, 1], [30, 1], [30, 2]]
    rejects:
      - [[10, 1], [20, 1], [30, 1], [20, 2], [30, 2]]

  - name: union-all-has-no-order
    why: The second branch may come first.
    tags: [ties]
    sql: SELECT 1 UNION ALL SELECT 2
    rows: [[2], [1]]

  - name: subquery-order-is-not-kept
    why: An ORDER BY inside FROM promises nothing about the outer result.
    tags: [ties]
    sql: SELECT name FROM (SELECT name FROM score WHERE team = 2 ORDER BY name) AS s
    rows: [["f"], ["d"], ["a"]]

  - name: subquery-order-does-not-break-outer-ties
    why: The outer sort need not be stable.
    tags: [ties]
    sql: |
      SELECT name
      FROM (SELECT name, points FROM score WHERE points = 20 ORDER BY name) AS s
      ORDER BY points
    rows: [["d"], ["c"], ["b"]]

  - name: group-by-does-not-sort
    why: Groups may come in any order.
    tags: [ties]
    sql: SELECT points FROM score GROUP BY points
    rows: [[30], [null], [10], [20]]
