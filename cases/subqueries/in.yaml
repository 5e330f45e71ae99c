suite: IN and NOT IN with a subquery
include: [../tables/two-sides.sql]
cases:
  - name: in-does-not-repeat-rows
    why: A row appears once, however often the subquery holds its key.
    sql: SELECT a FROM l WHERE k IN (SELECT k FROM r)
    rows: [[10], [20], [25]]
    rejects:
      - [[10], [20], [20], [25], [25]]

  - name: in-keeps-identical-outer-rows
    why: IN filters rows and removes no duplicates.
    sql: SELECT c FROM twins WHERE k IN (SELECT k FROM r)
    rows: [[7], [7]]
    rejects:
      - [[7]]

  - name: in-has-three-values
    why: With a NULL in the set, IN is TRUE for a match and otherwise UNKNOWN.
    sql: SELECT a, k IN (SELECT k FROM r) FROM l
    rows: [[10, true], [20, true], [25, true], [30, null], [40, null]]
    rejects:
      - [[10, true], [20, true], [25, true], [30, false], [40, false]]

  - name: in-without-nulls-in-the-set
    why: With no NULL in the set, only a NULL operand is UNKNOWN.
    sql: SELECT a, k IN (SELECT k FROM twins) FROM l
    rows: [[10, false], [20, true], [25, true], [30, false], [40, null]]

  - name: in-an-empty-set-is-false
    why: Nothing is in an empty set, not even NULL.
    sql: SELECT a, k IN (SELECT k FROM no_rows) FROM l WHERE a >= 30
    rows: [[30, false], [40, false]]
    rejects:
      - [[30, false], [40, null]]

  - name: not-in-a-set-with-null
    why: One NULL in the set keeps NOT IN from ever being TRUE.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r)
    rows: []
    rejects:
      - [[30], [40]]
      - [[30]]

  - name: not-in-drops-a-null-operand
    why: A NULL might be any value of the set, so its row is dropped.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM twins)
    rows: [[10], [30]]
    rejects:
      - [[10], [30], [40]]

  - name: not-in-an-empty-set-keeps-null
    why: NOT IN over no rows is TRUE, even for a NULL operand.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM no_rows)
    rows: [[10], [20], [25], [30], [40]]
    rejects:
      - [[10], [20], [25], [30]]

  - name: not-in-after-the-null-is-filtered
    why: Only the NULLs that the subquery returns count.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r WHERE b < 40)
    rows: [[30]]
    rejects:
      - []

  - name: not-in-a-set-of-only-null
    why: A set that holds only NULL is not an empty set.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r WHERE k IS NULL)
    rows: []
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: not-in-has-three-values
    why: NOT IN is FALSE for a match, even when the set holds a NULL.
    sql: SELECT a, k NOT IN (SELECT k FROM r) FROM l
    rows: [[10, false], [20, false], [25, false], [30, null], [40, null]]

  - name: not-around-in
    why: NOT of UNKNOWN is UNKNOWN, so this is NOT IN.
    sql: SELECT a FROM l WHERE NOT (k IN (SELECT k FROM r))
    rows: []
    rejects:
      - [[30], [40]]

  - name: in-is-not-true
    why: IS NOT TRUE keeps the UNKNOWN rows, as NOT EXISTS would.
    sql: SELECT a FROM l WHERE (k IN (SELECT k FROM r)) IS NOT TRUE
    rows: [[30], [40]]
    rejects:
      - []

  - name: in-under-or
    why: Under OR, a row that is not in the set can still pass.
    sql: SELECT a FROM l WHERE k IN (SELECT k FROM twins) OR a = 40
    rows: [[20], [25], [40]]
    rejects:
      - [[20], [25]]

  - name: not-in-under-or
    why: UNKNOWN OR TRUE is TRUE, so the NULL in the set does not empty the result.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r) OR a = 10
    rows: [[10]]
    rejects:
      - []

  - name: padding-puts-null-in-the-set
    why: An outer join can give the set a NULL that its table does not have.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT twins.k FROM r LEFT JOIN twins ON r.k = twins.k)
    rows: []
    rejects:
      - [[10], [30]]

  - name: aggregate-of-nothing-puts-null-in-the-set
    why: MAX over no rows is one NULL, not an empty set.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT MAX(k) FROM no_rows)
    rows: []
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: correlated-in
    why: Each outer row has a set of its own.
    sql: SELECT a FROM l WHERE a + 2 IN (SELECT b FROM r WHERE r.k = l.k)
    rows: [[20]]

  - name: correlated-not-in
    why: A NULL spoils only the sets that it is in, and an empty set passes.
    sql: SELECT a FROM l WHERE a NOT IN (SELECT b FROM r WHERE r.k = l.k)
    rows: [[30], [40]]
    rejects:
      - []
      - [[20], [25], [30], [40]]

  - name: correlated-in-has-three-values
    why: A match is TRUE, a NULL without a match UNKNOWN, and an empty set FALSE.
    sql: SELECT a, a IN (SELECT b FROM r WHERE r.k = l.k) FROM l
    rows: [[10, true], [20, null], [25, null], [30, false], [40, false]]

  - name: correlated-not-in-with-null-operand
    why: A NULL operand passes exactly where its own set is empty.
    sql: SELECT k FROM r WHERE b NOT IN (SELECT a FROM l WHERE l.k = r.k + 2)
    rows: [[1], [2], [2], [4], [null]]

  - name: correlated-by-inequality
    why: The set may depend on the outer row through a range.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r WHERE b < a)
    rows: [[10], [20], [30]]

  - name: in-a-grouped-subquery
    why: HAVING decides which keys are in the set.
    sql: SELECT a FROM l WHERE k IN (SELECT k FROM r GROUP BY k HAVING COUNT(*) > 1)
    rows: [[20], [25]]

  - name: in-a-limited-subquery
    why: The set is cut before the test.
    sql: SELECT a FROM l WHERE k IN (SELECT k FROM r WHERE k > 0 ORDER BY k DESC LIMIT 2)
    rows: [[20], [25]]
    rejects:
      - [[10], [20], [25]]

  - name: not-in-a-union
    why: A NULL from any branch is in the set.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM twins UNION ALL SELECT NULL)
    rows: []
    rejects:
      - [[10], [30]]

  - name: nested-not-in
    why: The inner NOT IN drops the NULL key, so the outer one can be TRUE.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r WHERE k NOT IN (SELECT k FROM twins))
    rows: [[20], [25], [30]]

  - name: constant-in-a-subquery
    why: A test that reads no outer column keeps all rows or none.
    sql: SELECT COUNT(*) FROM l WHERE 2 IN (SELECT k FROM r)
    rows: [[5]]
    rejects:
      - [[10]]

  - name: in-as-a-case-condition
    why: UNKNOWN takes the ELSE branch, for IN and for NOT IN.
    sql: |
      SELECT a, CASE WHEN k IN (SELECT k FROM r) THEN 'in' WHEN k NOT IN
        (SELECT k FROM r) THEN 'out' ELSE 'unknown' END
      FROM l
    rows: [[10, "in"], [20, "in"], [25, "in"], [30, "unknown"], [40, "unknown"]]
