suite: CASE and the NULL functions
setup: |
  CREATE TABLE t (id INTEGER, a INTEGER, b INTEGER);
  INSERT INTO t VALUES (1, 5, 5), (2, 7, 0), (3, NULL, 2), (4, NULL, NULL);
cases:
  - name: first-true-branch-wins
    why: Later branches that also hold are ignored.
    sql: SELECT id, CASE WHEN a > 0 THEN 'some' WHEN a > 6 THEN 'many' ELSE 'none' END FROM t
    rows: [[1, "some"], [2, "some"], [3, "none"], [4, "none"]]

  - name: no-else-is-null
    why: A CASE in which nothing holds gives NULL.
    sql: SELECT id, CASE WHEN a = 5 THEN 1 END FROM t
    rows: [[1, 1], [2, null], [3, null], [4, null]]

  - name: unknown-takes-the-else
    why: Swapping the branches and negating the test is not the same.
    sql: |
      SELECT CASE WHEN a > 6 THEN 1 ELSE 0 END, CASE WHEN NOT a > 6 THEN 0 ELSE 1 END
      FROM t WHERE id = 3
    rows: [[0, 1]]

  - name: simple-case-uses-equality
    why: WHEN NULL never matches, not even a NULL operand.
    sql: SELECT id, CASE a WHEN NULL THEN 'null' WHEN b THEN 'same' ELSE 'other' END FROM t
    rows: [[1, "same"], [2, "other"], [3, "other"], [4, "other"]]

  - name: null-result-does-not-fall-through
    why: A branch that is taken may give NULL.
    sql: SELECT CASE WHEN id = 3 THEN a ELSE 9 END FROM t WHERE id = 3
    rows: [[null]]
    rejects:
      - [[9]]

  - name: branches-widen
    why: An integer branch does not cut the fraction of another.
    sql: SELECT CASE WHEN id = 1 THEN 1 ELSE 2.5 END FROM t WHERE id < 3
    rows: [[1], [2.5]]

  - name: coalesce-takes-the-first-value
    why: Zero is a value, and only NULL is skipped.
    sql: SELECT id, COALESCE(b, a, -1) FROM t
    rows: [[1, 5], [2, 0], [3, 2], [4, -1]]

  - name: coalesce-of-nulls
    why: With no value at all the result is NULL.
    sql: SELECT COALESCE(a, b) FROM t WHERE id = 4
    rows: [[null]]

  - name: nullif
    why: NULLIF gives NULL for equal values, and otherwise its first argument.
    sql: SELECT id, NULLIF(a, b), NULLIF(id, a) FROM t
    rows: [[1, null, 1], [2, 7, 2], [3, null, 3], [4, null, 4]]

  - name: greatest-and-least-skip-nulls
    why: They are NULL only when every argument is.
    sql: SELECT id, GREATEST(a, b), LEAST(a, b) FROM t
    rows: [[1, 5, 5], [2, 7, 0], [3, 2, 2], [4, null, null]]
    rejects:
      - [[1, 5, 5], [2, 7, 0], [3, null, null], [4, null, null]]

  - name: null-is-not-the-text-null
    why: NULL, the word and the empty text are three values.
    sql: SELECT NULL, 'NULL', ''
    rows: [[null, "NULL", ""]]
    rejects:
      - [[null, null, ""]]
      - [[null, "NULL", null]]

  - name: number-is-not-its-text
    why: The number 1 and the text 1 are different results.
    sql: SELECT 1, '1'
    rows: [[1, "1"]]
    rejects:
      - [["1", "1"]]
