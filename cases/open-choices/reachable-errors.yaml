# Where `rows` is given and some row would fail, an engine may return the rows or the error.
suite: Errors that a plan may or may not reach
setup: |
  CREATE TABLE t (id INTEGER, a INTEGER, b INTEGER);
  INSERT INTO t VALUES (1, 6, 2), (2, 5, 0), (3, 1, 1);
  CREATE TABLE wanted (id INTEGER);
  INSERT INTO wanted VALUES (1), (3);
cases:
  - name: and-is-no-guard
    why: >-
      The conditions may run in either order, so the division may fail; if not, the rows are fixed.
    tags: [open-choice]
    sql: SELECT id FROM t WHERE b <> 0 AND a / b > 1
    rows: [[1]]
    rejects:
      - [[1], [2]]

  - name: or-is-no-guard
    why: A true branch need not stop the other from running.
    tags: [open-choice]
    sql: SELECT id FROM t WHERE b = 0 OR a / b > 1
    rows: [[1], [2]]
    rejects:
      - [[1]]

  - name: row-dropped-by-a-join
    why: The filter may run before the join that removes the failing row.
    tags: [open-choice]
    sql: SELECT t.id FROM t JOIN wanted ON t.id = wanted.id WHERE a / b > 1
    rows: [[1]]

  - name: subquery-is-no-guard
    why: The outer filter may be merged with the inner one.
    tags: [open-choice]
    sql: SELECT id FROM (SELECT * FROM t WHERE b <> 0) AS s WHERE a / b > 1
    rows: [[1]]

  - name: row-dropped-by-limit
    why: The select list may be computed before the cut or after it.
    tags: [open-choice]
    sql: SELECT a / b FROM t ORDER BY id LIMIT 1
    rows: [[3]]

  - name: column-that-nothing-reads
    why: A plan may skip a failing column that the outer query drops.
    tags: [open-choice]
    sql: SELECT id FROM (SELECT id, a / b AS q FROM t) AS s
    rows: [[1], [2], [3]]

  - name: select-list-of-exists
    why: EXISTS need not compute its select list.
    tags: [open-choice]
    sql: SELECT COUNT(*) FROM wanted WHERE EXISTS (SELECT a / b FROM t)
    rows: [[2]]

  - name: constant-over-no-rows
    why: A failing constant may be folded even if no row needs it.
    tags: [open-choice]
    sql: SELECT 1 / 0 FROM t WHERE id > 9
    rows: []

  - name: case-is-a-guard
    why: CASE runs only the branch that it takes, so no error is allowed.
    tags: [open-choice]
    sql: SELECT id, CASE WHEN b <> 0 THEN a / b ELSE -1 END FROM t
    rows: [[1, 3], [2, -1], [3, 1]]

  - name: case-guards-later-conditions
    why: A WHEN is tested only if those before it did not hold.
    tags: [open-choice]
    sql: SELECT id, CASE WHEN b = 0 THEN 'none' WHEN a / b > 1 THEN 'many' ELSE 'one' END FROM t
    rows: [[1, "many"], [2, "none"], [3, "one"]]

  - name: case-does-not-guard-a-constant
    why: A failing constant may be folded even in a branch that is never taken.
    tags: [open-choice]
    sql: SELECT CASE WHEN id > 0 THEN id ELSE 1 / 0 END FROM t
    rows: [[1], [2], [3]]

  - name: nullif-avoids-the-error
    why: Dividing by NULL is NULL.
    tags: [open-choice]
    sql: SELECT id, a / NULLIF(b, 0) FROM t
    rows: [[1, 3], [2, null], [3, 1]]

  - name: many-rows-for-no-outer-row
    why: A subquery with too many rows may never be run.
    tags: [open-choice]
    sql: SELECT (SELECT id FROM wanted) FROM t WHERE id > 9
    rows: []

  - name: overflow-on-a-filtered-row
    why: Only the row that WHERE drops would overflow.
    tags: [open-choice]
    sql: SELECT a * 400000000 FROM t WHERE id > 1
    rows: [[400000000], [2000000000]]

  - name: failing-term-beside-an-unknown
    why: The condition cannot be TRUE whatever the other term gives, so no result needs that term.
    sql: SELECT 1 FROM (VALUES (0)) AS z (n) WHERE 1 / n = 1 AND NULL
    rows: []
