suite: DISTINCT
include: [../tables/bags.sql]
cases:
  - name: nulls-are-one-value
    why: DISTINCT keeps one NULL.
    sql: SELECT DISTINCT n FROM p
    rows: [[1], [2], [3], [null]]
    rejects:
      - [[1], [2], [3], [null], [null]]
      - [[1], [2], [3]]

  - name: all-is-the-default
    why: SELECT ALL keeps duplicates.
    sql: SELECT ALL n FROM q
    rows: [[1], [2], [2], [2], [4], [null]]

  - name: covers-every-column
    why: DISTINCT applies to the row, not to the first column.
    sql: SELECT DISTINCT n, s FROM p
    rows: [[1, "a"], [1, "b"], [2, "a"], [2, null], [3, "c"], [null, "a"], [null, null]]

  - name: parentheses-do-not-narrow-it
    why: >-
      DISTINCT is no function: (n) is just the first column.
    sql: SELECT DISTINCT (n), s FROM q
    rows: [[1, "a"], [2, "b"], [2, null], [4, "d"], [null, null]]

  - name: applies-after-the-select-list
    why: Different rows that compute the same value are one.
    sql: SELECT DISTINCT n % 2 FROM p
    rows: [[0], [1], [null]]
    rejects:
      - [[0], [1], [1], [null]]

  - name: applies-after-grouping
    why: Groups with equal counts give one row.
    sql: SELECT DISTINCT COUNT(*) FROM p GROUP BY n
    rows: [[1], [2], [3]]
    rejects:
      - [[1], [2], [2], [3]]

  - name: applies-before-limit
    why: LIMIT counts distinct rows.
    sql: SELECT DISTINCT n FROM p WHERE n > 0 ORDER BY n LIMIT 2
    rows: [[1], [2]]
    rejects:
      - [[1]]

  - name: constant-over-no-rows
    why: A constant is still no row when the table is empty.
    sql: SELECT DISTINCT 1 FROM no_rows
    rows: []
    rejects:
      - [[1]]

  - name: padding-equals-stored-null
    why: A padded NULL and a stored NULL are duplicates.
    sql: SELECT DISTINCT q.s FROM p LEFT JOIN q ON p.n = q.n
    rows: [["a"], ["b"], [null]]

  - name: null-position-matters
    why: (1, NULL) and (NULL, 1) are different rows.
    sql: SELECT DISTINCT a, b FROM (SELECT 1 AS a, NULL AS b UNION ALL SELECT NULL, 1) AS u
    rows: [[1, null], [null, 1]]

  - name: outer-query-keeps-its-own-duplicates
    why: DISTINCT in a subquery says nothing about fewer columns.
    sql: SELECT n FROM (SELECT DISTINCT n, s FROM p) AS d
    rows: [[1], [1], [2], [2], [3], [null], [null]]
    rejects:
      - [[1], [2], [3], [null]]
