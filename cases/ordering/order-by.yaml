suite: ORDER BY
include: [../tables/scores.sql]
cases:
  - name: ascending-puts-nulls-last
    why: NULL sorts as the largest value.
    sql: SELECT points FROM score ORDER BY points
    rows: [[10], [20], [20], [20], [30], [30], [null]]
    rejects:
      - [[null], [10], [20], [20], [20], [30], [30]]

  - name: descending-puts-nulls-first
    why: DESC reverses the place of NULL too.
    sql: SELECT points FROM score ORDER BY points DESC
    rows: [[null], [30], [30], [20], [20], [20], [10]]
    rejects:
      - [[30], [30], [20], [20], [20], [10], [null]]

  - name: nulls-first
    why: NULLS FIRST moves the NULLs and leaves the direction.
    sql: SELECT points FROM score ORDER BY points ASC NULLS FIRST
    rows: [[null], [10], [20], [20], [20], [30], [30]]
    rejects:
      - [[10], [20], [20], [20], [30], [30], [null]]

  - name: descending-nulls-last
    why: NULLS LAST means last in the result, whatever the direction.
    sql: SELECT points FROM score ORDER BY points DESC NULLS LAST
    rows: [[30], [30], [20], [20], [20], [10], [null]]
    rejects:
      - [[null], [30], [30], [20], [20], [20], [10]]

  - name: second-key-breaks-ties
    why: The second key orders only rows that tie on the first.
    sql: SELECT name FROM score ORDER BY team, name
    rows: [["b"], ["e"], ["g"], ["a"], ["d"], ["f"], ["c"]]
    rejects:
      - [["a"], ["b"], ["c"], ["d"], ["e"], ["f"], ["g"]]

  - name: direction-is-per-key
    why: DESC applies to the key before it alone.
    sql: SELECT name FROM score ORDER BY points, name DESC
    rows: [["a"], ["d"], ["c"], ["b"], ["f"], ["e"], ["g"]]
    rejects:
      - [["g"], ["f"], ["e"], ["d"], ["c"], ["b"], ["a"]]

  - name: null-order-is-per-key
    why: Each key places its own NULLs.
    sql: SELECT name FROM score ORDER BY team NULLS FIRST, points DESC NULLS LAST
    rows: [["c"], ["e"], ["b"], ["g"], ["f"], ["d"], ["a"]]

  - name: nulls-tie-with-each-other
    why: Rows that are NULL on the first key are ordered by the second.
    sql: SELECT name FROM score ORDER BY NULLIF(points, 20), name DESC
    rows: [["a"], ["f"], ["e"], ["g"], ["d"], ["c"], ["b"]]
    rejects:
      - [["a"], ["f"], ["e"], ["d"], ["g"], ["c"], ["b"]]

  - name: by-position
    why: A number names a column of the select list.
    sql: SELECT name, points FROM score ORDER BY 2 DESC, 1
    rows: [["g", null], ["e", 30], ["f", 30], ["b", 20], ["c", 20], ["d", 20], ["a", 10]]

  - name: position-within-a-star
    why: Positions count the columns that a star stands for.
    sql: SELECT * FROM score WHERE team = 2 ORDER BY 3
    rows: [["a", 2, 10], ["d", 2, 20], ["f", 2, 30]]

  - name: by-alias
    why: An alias can be a sort key.
    sql: SELECT name, 0 - points AS loss FROM score WHERE team = 2 ORDER BY loss
    rows: [["f", -30], ["d", -20], ["a", -10]]

  - name: alias-wins-over-column
    why: A bare name means the output column first.
    sql: SELECT name, 0 - points AS points FROM score WHERE team = 2 ORDER BY points
    rows: [["f", -30], ["d", -20], ["a", -10]]
    rejects:
      - [["a", -10], ["d", -20], ["f", -30]]

  - name: qualified-name-is-the-column
    why: A qualified name is never an alias.
    sql: SELECT name, 0 - points AS points FROM score WHERE team = 2 ORDER BY score.points
    rows: [["a", -10], ["d", -20], ["f", -30]]
    rejects:
      - [["f", -30], ["d", -20], ["a", -10]]

  - name: by-an-unselected-expression
    why: The key need not be in the result.
    sql: SELECT name FROM score WHERE team = 2 ORDER BY points % 20, points DESC
    rows: [["d"], ["f"], ["a"]]

  - name: by-a-case
    why: A CASE gives an order of one's own.
    sql: SELECT name FROM score ORDER BY CASE WHEN name = 'e' THEN 0 ELSE 1 END, name
    rows: [["e"], ["a"], ["b"], ["c"], ["d"], ["f"], ["g"]]

  - name: by-a-condition
    why: FALSE sorts before TRUE, and UNKNOWN is NULL.
    sql: SELECT name FROM score ORDER BY points > 15, name DESC
    rows: [["a"], ["f"], ["e"], ["d"], ["c"], ["b"], ["g"]]

  - name: numbers-sort-by-value
    why: 10 comes after 9, and negative numbers come first.
    sql: |
      SELECT n
      FROM (SELECT 10 AS n UNION ALL SELECT 9 UNION ALL SELECT -2 UNION ALL SELECT -10) AS u
      ORDER BY n
    rows: [[-10], [-2], [9], [10]]
    rejects:
      - [[-10], [-2], [10], [9]]

  - name: text-sorts-by-bytes
    why: Digits precede capitals, capitals precede small letters, and a prefix comes first.
    setup: |
      INSERT INTO score VALUES ('B', 9, 0), ('10', 9, 0), ('9', 9, 0), ('', 9, 0), ('ab', 9, 0),
        ('a', 9, 0), ('é', 9, 0), ('z', 9, 0);
    sql: SELECT name FROM score WHERE team = 9 ORDER BY name
    rows: [[""], ["10"], ["9"], ["B"], ["a"], ["ab"], ["z"], ["é"]]
    rejects:
      - [[""], ["10"], ["9"], ["a"], ["ab"], ["B"], ["é"], ["z"]]

  - name: outer-order-wins
    why: The order of a subquery does not survive the outer ORDER BY.
    sql: SELECT name FROM (SELECT name FROM score ORDER BY name LIMIT 3) AS s ORDER BY name DESC
    rows: [["c"], ["b"], ["a"]]
    rejects:
      - [["a"], ["b"], ["c"]]

  - name: padded-nulls-sort-like-stored-ones
    why: Padding goes last in ascending order.
    sql: |
      SELECT x.name, y.name FROM score x
      LEFT JOIN score y ON y.points = x.points + 10 AND y.team = 2
      WHERE x.team = 2 ORDER BY y.name
    rows: [["a", "d"], ["d", "f"], ["f", null]]

  - name: distinct-then-order
    why: The distinct rows are sorted.
    sql: SELECT DISTINCT team FROM score ORDER BY team DESC
    rows: [[null], [2], [1]]

  - name: repeated-key-has-no-effect
    why: The first mention of a key decides its direction.
    sql: SELECT name FROM score WHERE team = 2 ORDER BY points DESC, points ASC
    rows: [["f"], ["d"], ["a"]]
