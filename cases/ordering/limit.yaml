suite: LIMIT, OFFSET and FETCH
include: [../tables/scores.sql]
cases:
  - name: limit-follows-the-sort
    why: The first rows of the order are kept, not the first rows read.
    sql: SELECT name FROM score ORDER BY name LIMIT 2
    rows: [["a"], ["b"]]
    rejects:
      - [["d"], ["g"]]
      - [["b"], ["a"]]

  - name: limit-follows-the-filter
    why: LIMIT counts rows that passed WHERE.
    sql: SELECT name FROM score WHERE team = 1 ORDER BY name LIMIT 2
    rows: [["b"], ["e"]]
    rejects:
      - [["b"]]

  - name: limit-zero
    why: LIMIT 0 gives no rows; it does not mean no limit.
    sql: SELECT name FROM score LIMIT 0
    rows: []
    rejects:
      - [["a"], ["b"], ["c"], ["d"], ["e"], ["f"], ["g"]]

  - name: limit-beyond-the-rows
    why: A limit larger than the result changes nothing.
    sql: SELECT name FROM score WHERE team = 2 ORDER BY name LIMIT 99
    rows: [["a"], ["d"], ["f"]]

  - name: offset-skips-before-limit-counts
    why: LIMIT is the number of rows returned, not the last position.
    sql: SELECT name FROM score ORDER BY name LIMIT 3 OFFSET 2
    rows: [["c"], ["d"], ["e"]]
    rejects:
      - [["c"]]
      - [["a"], ["b"], ["c"]]
      - [["b"], ["c"], ["d"]]

  - name: last-page-is-short
    why: Fewer rows than the limit may be left.
    sql: SELECT name FROM score ORDER BY name LIMIT 3 OFFSET 6
    rows: [["g"]]

  - name: offset-at-the-end
    why: Skipping every row leaves none.
    sql: SELECT name FROM score ORDER BY name LIMIT 3 OFFSET 7
    rows: []

  - name: offset-without-limit
    why: OFFSET alone returns all the rest.
    sql: SELECT name FROM score ORDER BY name OFFSET 5
    rows: [["f"], ["g"]]

  - name: fetch-first
    why: FETCH FIRST is the standard spelling of LIMIT.
    sql: SELECT name FROM score ORDER BY name OFFSET 1 ROWS FETCH NEXT 2 ROWS ONLY
    rows: [["b"], ["c"]]

  - name: fetch-defaults-to-one-row
    why: Without a count, FETCH takes one row.
    sql: SELECT name FROM score ORDER BY name DESC FETCH FIRST ROW ONLY
    rows: [["g"]]

  - name: top-row-may-be-null
    why: In descending order the NULL comes first, so this is not MAX.
    sql: SELECT points FROM score ORDER BY points DESC LIMIT 1
    rows: [[null]]
    rejects:
      - [[30]]

  - name: limit-on-an-aggregate
    why: LIMIT cuts the one result row, not the rows counted.
    sql: SELECT COUNT(*) FROM score LIMIT 1
    rows: [[7]]
    rejects:
      - [[1]]

  - name: offset-on-an-aggregate
    why: OFFSET skips the one result row.
    sql: SELECT COUNT(*) FROM score LIMIT 1 OFFSET 1
    rows: []
    rejects:
      - [[6]]

  - name: limit-above-an-inner-join
    why: The first left rows may have no partner, so they cannot be cut first.
    sql: |
      SELECT x.name, y.name FROM score x
      JOIN score y ON x.points = y.points + 20 ORDER BY x.name LIMIT 1
    rows: [["e", "a"]]
    rejects:
      - []

  - name: limit-above-a-left-join
    why: LIMIT counts joined rows, and one left row may fill it.
    sql: |
      SELECT x.name, y.name FROM score x LEFT JOIN score y ON x.team = y.team
      ORDER BY x.name, y.name LIMIT 2
    rows: [["a", "a"], ["a", "d"]]
    rejects:
      - [["a", "a"], ["a", "d"], ["a", "f"], ["b", "b"], ["b", "e"], ["b", "g"]]

  - name: offset-above-a-left-join
    why: OFFSET skips joined rows, not left rows.
    sql: |
      SELECT x.name, y.name FROM score x LEFT JOIN score y ON x.team = y.team
      ORDER BY x.name, y.name LIMIT 2 OFFSET 2
    rows: [["a", "f"], ["b", "b"]]

  - name: nested-limits
    why: The outer limit cannot bring back what the inner one cut.
    sql: |
      SELECT name FROM (SELECT name FROM score ORDER BY name LIMIT 3) AS s
      ORDER BY name LIMIT 5 OFFSET 1
    rows: [["b"], ["c"]]
    rejects:
      - [["b"], ["c"], ["d"], ["e"], ["f"]]

  - name: nested-offsets-add-up
    why: Each level skips its own rows.
    sql: |
      SELECT name
      FROM (SELECT name FROM score ORDER BY name LIMIT 4 OFFSET 2) AS s
      ORDER BY name LIMIT 1 OFFSET 1
    rows: [["d"]]

  - name: offset-over-union-all
    why: The offset is taken once, not from each branch.
    sql: |
      SELECT name FROM score WHERE team = 1
      UNION ALL SELECT name FROM score WHERE team = 2
      ORDER BY name LIMIT 2 OFFSET 3
    rows: [["e"], ["f"]]

  - name: with-ties-finishes-the-group
    why: Rows that tie with the last one come too.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points FETCH FIRST 2 ROWS WITH TIES
    rows: [["a"], ["d"], ["c"], ["b"]]
    rejects:
      - [["a"], ["b"]]

  - name: with-ties-at-a-boundary
    why: When the count ends a group, no row is added.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points FETCH FIRST 4 ROWS WITH TIES
    rows: [["a"], ["d"], ["c"], ["b"]]
    rejects:
      - [["a"], ["d"], ["c"], ["b"], ["e"], ["f"]]

  - name: with-ties-on-null
    why: NULL keys tie with each other.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY NULLIF(points, 30) DESC FETCH FIRST 1 ROW WITH TIES
    rows: [["g"], ["e"], ["f"]]
    rejects:
      - [["g"]]

  - name: with-ties-after-an-offset
    why: The offset drops any one of the tied rows, and the other two are returned.
    tags: [ties]
    sql: SELECT name FROM score ORDER BY points OFFSET 2 ROWS FETCH FIRST 1 ROW WITH TIES
    rows: [["d"], ["b"]]
    rejects:
      - [["b"], ["c"], ["d"]]
      - [["c"]]
