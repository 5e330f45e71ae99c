suite: EXISTS and NOT EXISTS
include: [../tables/two-sides.sql]
cases:
  - name: exists-does-not-repeat-rows
    why: A row appears once, however many rows the subquery finds.
    sql: SELECT a FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k)
    rows: [[10], [20], [25]]
    rejects:
      - [[10], [20], [20], [25], [25]]

  - name: not-exists-keeps-a-null-key
    why: A NULL key finds nothing, so its row stays; NOT IN would drop every row.
    sql: SELECT a FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = l.k)
    rows: [[30], [40]]
    rejects:
      - []
      - [[30]]

  - name: exists-is-never-unknown
    why: EXISTS is FALSE where its condition is only ever UNKNOWN.
    sql: SELECT a, EXISTS (SELECT 1 FROM r WHERE r.k = l.k) FROM l
    rows: [[10, true], [20, true], [25, true], [30, false], [40, false]]
    rejects:
      - [[10, true], [20, true], [25, true], [30, null], [40, null]]

  - name: a-row-of-null-exists
    why: EXISTS asks for a row, whatever it holds.
    sql: SELECT COUNT(*) FROM l WHERE EXISTS (SELECT b FROM r WHERE b IS NULL)
    rows: [[5]]
    rejects:
      - [[0]]

  - name: empty-table
    why: EXISTS over an empty table is FALSE, and NOT EXISTS TRUE.
    sql: SELECT EXISTS (SELECT * FROM no_rows), NOT EXISTS (SELECT * FROM no_rows)
    rows: [[false, true]]

  - name: aggregate-always-exists
    why: An aggregate without GROUP BY gives a row even from no rows.
    sql: SELECT a FROM l WHERE EXISTS (SELECT COUNT(*) FROM r WHERE r.k = l.k)
    rows: [[10], [20], [25], [30], [40]]
    rejects:
      - [[10], [20], [25]]

  - name: grouped-aggregate-may-not-exist
    why: With GROUP BY, no rows give no groups.
    sql: SELECT a FROM l WHERE EXISTS (SELECT COUNT(*) FROM r WHERE r.k = l.k GROUP BY r.k)
    rows: [[10], [20], [25]]
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: having-on-an-empty-input
    why: HAVING can accept the count of no rows.
    sql: SELECT a FROM l WHERE EXISTS (SELECT COUNT(*) FROM r WHERE r.k = l.k HAVING COUNT(*) = 0)
    rows: [[30], [40]]
    rejects:
      - []

  - name: limit-zero
    why: LIMIT 0 leaves no row to exist.
    sql: SELECT a FROM l WHERE EXISTS (SELECT 1 FROM r LIMIT 0)
    rows: []
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: offset-asks-for-a-second-row
    why: With OFFSET 1, EXISTS needs two rows.
    sql: SELECT a FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k LIMIT 1 OFFSET 1)
    rows: [[20], [25]]
    rejects:
      - [[10], [20], [25]]

  - name: outer-only-condition-in-not-exists
    why: A condition on the outer row empties the subquery, and so keeps that row.
    sql: SELECT a FROM l WHERE NOT EXISTS (SELECT 1 FROM r WHERE r.k = l.k AND a > 20)
    rows: [[10], [20], [30], [40]]
    rejects:
      - [[30], [40]]

  - name: correlated-by-inequality
    why: NOT EXISTS of a larger key keeps the largest key and the NULL.
    sql: SELECT a FROM l WHERE NOT EXISTS (SELECT 1 FROM l other WHERE other.k > l.k)
    rows: [[30], [40]]
    rejects:
      - [[30]]

  - name: correlated-null-safely
    why: A NULL outer value can find a row.
    sql: SELECT a FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k IS NOT DISTINCT FROM l.k)
    rows: [[10], [20], [25], [40]]
    rejects:
      - [[10], [20], [25]]

  - name: correlated-through-or
    why: The subquery may find a row although the outer key is NULL.
    sql: SELECT a FROM l WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k OR b = a)
    rows: [[10], [20], [25], [40]]
    rejects:
      - [[10], [20], [25]]

  - name: two-exists-under-or
    why: A row that satisfies both tests appears once.
    sql: |
      SELECT a FROM l
      WHERE EXISTS (SELECT 1 FROM r WHERE r.k = l.k) OR EXISTS
        (SELECT 1 FROM twins WHERE twins.k = l.k)
    rows: [[10], [20], [25]]

  - name: for-all-by-double-negation
    why: >-
      The inner subquery reads a row two levels up: these keys of l cover every twin with c = 7.
    sql: |
      SELECT a FROM l
      WHERE NOT EXISTS (SELECT 1 FROM twins WHERE c = 7 AND NOT EXISTS
        (SELECT 1 FROM r WHERE r.k = twins.k AND r.k = l.k))
    rows: [[20], [25]]

  - name: exists-of-a-union
    why: Each branch of a set operation may be correlated.
    sql: |
      SELECT a FROM l
      WHERE EXISTS (SELECT k FROM r WHERE b = a UNION ALL SELECT k FROM twins WHERE c + 18 = a)
    rows: [[10], [25], [40]]

  - name: exists-of-a-difference
    why: The select list matters when it feeds EXCEPT.
    sql: SELECT a FROM l WHERE EXISTS (SELECT k FROM r WHERE r.k = l.k EXCEPT SELECT k FROM twins)
    rows: [[10]]

  - name: correlated-with-a-padded-column
    why: A padded value finds nothing, like any NULL.
    sql: |
      SELECT a, b FROM l LEFT JOIN r ON l.k = r.k
      WHERE NOT EXISTS (SELECT 1 FROM twins WHERE twins.k = r.k)
    rows: [[10, 10], [30, null], [40, null]]
    rejects:
      - [[10, 10]]

  - name: correlated-with-two-tables
    why: The subquery may read both sides of the join around it.
    sql: SELECT a, b FROM l, r WHERE EXISTS (SELECT 1 FROM twins WHERE twins.k = l.k AND c + 28 = b)
    rows: [[20, 35], [25, 35]]

  - name: exists-in-having
    why: In HAVING the subquery runs for each group, on its key.
    sql: SELECT k, COUNT(*) FROM l GROUP BY k HAVING EXISTS (SELECT 1 FROM r WHERE r.k = l.k)
    rows: [[1, 1], [2, 2]]
