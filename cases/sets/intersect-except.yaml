suite: INTERSECT and EXCEPT
include: [../tables/bags.sql]
cases:
  - name: intersect-matches-nulls
    why: Unlike a join, INTERSECT treats NULLs as equal, and gives each value once.
    sql: SELECT n FROM p INTERSECT SELECT n FROM q
    rows: [[1], [2], [null]]
    rejects:
      - [[1], [2]]
      - [[1], [1], [1], [2], [2], [null], [null]]

  - name: intersect-compares-whole-rows
    why: Every column must agree, and NULL agrees with NULL.
    sql: SELECT n, s FROM p INTERSECT SELECT n, s FROM q
    rows: [[1, "a"], [2, null], [null, null]]

  - name: intersect-with-an-empty-side
    why: Nothing is common to a table and an empty one.
    sql: SELECT n FROM p INTERSECT SELECT n FROM no_rows
    rows: []

  - name: except-removes-nulls
    why: A NULL on the right removes the NULLs on the left, and nothing else.
    sql: SELECT n FROM p EXCEPT SELECT n FROM q
    rows: [[3]]
    rejects:
      - [[3], [null]]
      - []

  - name: except-keeps-an-unmatched-null
    why: A NULL that the right side lacks stays, once.
    sql: SELECT n FROM p EXCEPT SELECT n FROM q WHERE n > 0
    rows: [[3], [null]]
    rejects:
      - [[3]]

  - name: except-is-not-symmetric
    why: Rows that only the right side has never appear.
    sql: SELECT n FROM q EXCEPT SELECT n FROM p
    rows: [[4]]
    rejects:
      - [[3], [4]]

  - name: except-nothing-removes-duplicates
    why: EXCEPT gives distinct rows even when it subtracts none.
    sql: SELECT n FROM p EXCEPT SELECT n FROM no_rows
    rows: [[1], [2], [3], [null]]
    rejects:
      - [[1], [1], [1], [2], [2], [3], [null], [null]]

  - name: except-from-an-empty-side
    why: An empty left side stays empty.
    sql: SELECT n FROM no_rows EXCEPT SELECT n FROM q
    rows: []

  - name: except-compares-whole-rows
    why: A row is removed only by one that agrees in every column.
    sql: SELECT n, s FROM p EXCEPT SELECT n, s FROM q
    rows: [[1, "b"], [2, "a"], [3, "c"], [null, "a"]]

  - name: intersect-all-takes-the-smaller-count
    why: A value appears as often as on the side that has fewer of it.
    sql: SELECT n FROM p INTERSECT ALL SELECT n FROM q
    rows: [[1], [2], [2], [null]]
    rejects:
      - [[1], [2], [null]]

  - name: except-all-subtracts-counts
    why: Each right row cancels one left row, and a count never goes below zero.
    sql: SELECT n FROM p EXCEPT ALL SELECT n FROM q
    rows: [[1], [1], [3], [null]]
    rejects:
      - [[3]]

  - name: except-all-nothing-keeps-duplicates
    why: With nothing to subtract, the bag is unchanged.
    sql: SELECT n FROM p EXCEPT ALL SELECT n FROM no_rows
    rows: [[1], [1], [1], [2], [2], [3], [null], [null]]
    rejects:
      - [[1], [2], [3], [null]]

  - name: except-all-on-whole-rows
    why: Counts are kept for each whole row.
    sql: SELECT n, s FROM q EXCEPT ALL SELECT n, s FROM p
    rows: [[2, "b"], [2, null], [4, "d"]]

  - name: intersect-binds-tighter-than-union
    why: The intersection is done first, so 1 survives.
    sql: SELECT 1 UNION SELECT 2 INTERSECT SELECT 2
    rows: [[1], [2]]
    rejects:
      - [[2]]

  - name: intersect-binds-tighter-than-except
    why: Only what the last two branches share is subtracted.
    sql: SELECT n FROM p EXCEPT SELECT n FROM q INTERSECT SELECT 1
    rows: [[2], [3], [null]]
    rejects:
      - []

  - name: except-associates-left
    why: Both later branches are subtracted from the first.
    sql: SELECT n FROM p EXCEPT SELECT 1 EXCEPT SELECT n FROM q
    rows: [[3]]
    rejects:
      - [[1], [2], [3], [null]]

  - name: parentheses-regroup-except
    why: What is subtracted from the subtrahend stays in the result.
    sql: SELECT n FROM p EXCEPT (SELECT n FROM q EXCEPT SELECT 1)
    rows: [[1], [3]]
    rejects:
      - [[3]]

  - name: union-and-except-have-one-precedence
    why: They apply left to right, so the UNION brings 1 back.
    sql: SELECT 1 EXCEPT SELECT 1 UNION SELECT 1
    rows: [[1]]
    rejects:
      - []

  - name: intersect-across-number-types
    why: Values are compared after widening, not after cutting.
    sql: SELECT n FROM p INTERSECT SELECT n * 1.5 FROM q
    rows: [[3], [null]]

  - name: unused-column-still-counts-for-except
    why: Dropping s before the subtraction would remove more rows.
    sql: SELECT n FROM (SELECT n, s FROM p EXCEPT SELECT n, s FROM q) AS d
    rows: [[1], [2], [3], [null]]
    rejects:
      - [[3]]

  - name: limit-applies-after-except
    why: Cutting the left side first would leave no row.
    sql: SELECT n FROM p EXCEPT SELECT n FROM q ORDER BY n LIMIT 1
    rows: [[3]]
    rejects:
      - []
