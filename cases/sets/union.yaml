suite: UNION and UNION ALL
include: [../tables/bags.sql]
cases:
  - name: union-all-keeps-everything
    why: Counts add up, for NULL too.
    sql: SELECT n FROM p UNION ALL SELECT n FROM q
    rows: [[1], [1], [1], [1], [2], [2], [2], [2], [2], [3], [4], [null], [null], [null]]
    rejects:
      - [[1], [2], [3], [4], [null]]

  - name: union-removes-duplicates
    why: Each value appears once, and NULLs count as one value.
    sql: SELECT n FROM p UNION SELECT n FROM q
    rows: [[1], [2], [3], [4], [null]]
    rejects:
      - [[1], [2], [3], [4], [null], [null], [null]]

  - name: union-with-an-empty-side
    why: Duplicates within one branch go as well.
    sql: SELECT n FROM p UNION SELECT n FROM no_rows
    rows: [[1], [2], [3], [null]]
    rejects:
      - [[1], [1], [1], [2], [2], [3], [null], [null]]

  - name: union-all-with-an-empty-first-branch
    why: An empty branch does not end the result.
    sql: SELECT n FROM no_rows UNION ALL SELECT n FROM q
    rows: [[1], [2], [2], [2], [4], [null]]

  - name: union-compares-whole-rows
    why: Rows are duplicates only if all columns agree, NULLs included.
    sql: SELECT n, s FROM p UNION SELECT n, s FROM q
    rows: [[1, "a"], [1, "b"], [2, "a"], [2, "b"], [2, null], [3, "c"], [4, "d"], [null, "a"],
           [null, null]]

  - name: columns-pair-by-position
    why: Names play no part, and the first branch names the result.
    sql: SELECT 1 AS a, 2 AS b UNION ALL SELECT 3 AS b, 4 AS a
    columns: [a, b]
    rows: [[1, 2], [3, 4]]
    rejects:
      - [[1, 2], [4, 3]]

  - name: union-after-union-all
    why: The last UNION removes the duplicates of all before it.
    sql: SELECT 1 UNION ALL SELECT 1 UNION SELECT 2
    rows: [[1], [2]]
    rejects:
      - [[1], [1], [2]]

  - name: union-all-after-union
    why: A later UNION ALL adds duplicates that stay.
    sql: SELECT 1 UNION SELECT 1 UNION ALL SELECT 1
    rows: [[1], [1]]
    rejects:
      - [[1]]

  - name: parentheses-regroup
    why: A UNION in parentheses does not reach the branch before it.
    sql: SELECT 1 UNION ALL (SELECT 1 UNION SELECT 1)
    rows: [[1], [1]]
    rejects:
      - [[1]]

  - name: integers-widen-to-decimals
    why: The fraction survives, and 1 and 1.0 are one value.
    sql: SELECT 1 UNION SELECT 1.0 UNION SELECT 1.5
    rows: [[1], [1.5]]
    rejects:
      - [[1], [2]]

  - name: integers-widen-to-bigints
    why: The first branch does not fix the width.
    sql: SELECT n FROM q WHERE n = 4 UNION ALL SELECT 5000000000
    rows: [[4], [5000000000]]

  - name: longer-text-is-not-cut
    why: The result is as wide as the widest branch.
    sql: SELECT s FROM q WHERE n = 4 UNION ALL SELECT 'a longer text'
    rows: [["a longer text"], ["d"]]

  - name: null-takes-the-other-type
    why: A bare NULL fits any column.
    sql: SELECT NULL, 1 UNION ALL SELECT 'a', NULL
    rows: [["a", null], [null, 1]]

  - name: order-by-covers-all-branches
    why: A closing ORDER BY sorts the whole result.
    sql: SELECT n FROM p WHERE n > 1 UNION ALL SELECT n FROM q WHERE n > 0 ORDER BY n DESC
    rows: [[4], [3], [2], [2], [2], [2], [2], [1]]
    rejects:
      - [[3], [2], [2], [4], [2], [2], [2], [1]]

  - name: limit-covers-all-branches
    why: A closing LIMIT counts rows after duplicates are gone.
    sql: SELECT n FROM p WHERE n > 0 UNION SELECT n FROM q WHERE n > 0 ORDER BY 1 LIMIT 2
    rows: [[1], [2]]
    rejects:
      - [[1], [1]]

  - name: limit-inside-each-branch
    why: In parentheses a branch has its own order and limit.
    sql: |
      (SELECT n FROM p WHERE n > 0 ORDER BY n LIMIT 1)
      UNION ALL (SELECT n FROM q WHERE n > 0 ORDER BY n DESC LIMIT 1)
    rows: [[1], [4]]

  - name: where-belongs-to-one-branch
    why: Unlike ORDER BY, a closing WHERE filters the last branch alone.
    sql: SELECT n FROM p UNION SELECT n FROM q WHERE n = 4
    rows: [[1], [2], [3], [4], [null]]
    rejects:
      - [[4]]

  - name: filter-reaches-each-branch-by-position
    why: An outer filter tests whatever each branch puts in that column.
    sql: SELECT a, b FROM (SELECT 1 AS a, 2 AS b UNION ALL SELECT 2 AS b, 1 AS a) AS u WHERE a = 2
    rows: [[2, 1]]
    rejects:
      - []

  - name: unused-column-still-tells-rows-apart
    why: A column that the outer query drops still counts for UNION.
    sql: SELECT n FROM (SELECT n, s FROM p UNION SELECT n, s FROM q) AS u WHERE n = 2
    rows: [[2], [2], [2]]
    rejects:
      - [[2]]

  - name: aggregates-of-empty-branches
    why: Each ungrouped aggregate gives its own row.
    sql: SELECT COUNT(*) FROM no_rows UNION ALL SELECT COUNT(*) FROM no_rows
    rows: [[0], [0]]
    rejects:
      - [[0]]

  - name: group-across-branches
    why: Equal keys from different branches form one group.
    sql: SELECT n, COUNT(*) FROM (SELECT n FROM p UNION ALL SELECT n FROM q) AS u GROUP BY n
    rows: [[1, 4], [2, 5], [3, 1], [4, 1], [null, 3]]
