suite: NULL and three-valued logic
setup: |
  CREATE TABLE truth (id INTEGER, p BOOLEAN);
  INSERT INTO truth VALUES (1, TRUE), (2, FALSE), (3, NULL);
  CREATE TABLE t (n INTEGER);
  INSERT INTO t VALUES (1), (2), (3), (NULL);
cases:
  - name: and
    why: FALSE wins over UNKNOWN, and UNKNOWN over TRUE.
    sql: SELECT x.p, y.p, x.p AND y.p FROM truth x, truth y
    rows: [[false, false, false], [false, true, false], [false, null, false], [true, false, false],
           [true, true, true], [true, null, null], [null, false, false], [null, true, null],
           [null, null, null]]

  - name: or
    why: TRUE wins over UNKNOWN, and UNKNOWN over FALSE.
    sql: SELECT x.p, y.p, x.p OR y.p FROM truth x, truth y
    rows: [[false, false, false], [false, true, true], [false, null, null], [true, false, true],
           [true, true, true], [true, null, true], [null, false, null], [null, true, true],
           [null, null, null]]

  - name: not
    why: NOT of UNKNOWN is UNKNOWN.
    sql: SELECT p, NOT p FROM truth
    rows: [[false, true], [true, false], [null, null]]
    rejects:
      - [[false, true], [true, false], [null, true]]

  - name: truth-tests
    why: IS TRUE and its kin are never UNKNOWN.
    sql: SELECT p, p IS TRUE, p IS NOT TRUE, p IS FALSE, p IS NOT FALSE FROM truth
    rows:
      - [false, false, true, true, false]
      - [true, true, false, false, true]
      - [null, false, true, false, true]

  - name: where-keeps-only-true
    why: FALSE and UNKNOWN rows are both dropped.
    sql: SELECT id FROM truth WHERE p
    rows: [[1]]
    rejects:
      - [[1], [3]]

  - name: negated-filter-drops-null-too
    why: A NULL fails a comparison and its negation.
    sql: SELECT n FROM t WHERE NOT (n = 1)
    rows: [[2], [3]]
    rejects:
      - [[2], [3], [null]]

  - name: excluded-middle-does-not-hold
    why: A condition or its opposite is still UNKNOWN for NULL.
    sql: SELECT n FROM t WHERE n > 1 OR n <= 1
    rows: [[1], [2], [3]]
    rejects:
      - [[1], [2], [3], [null]]

  - name: contradiction-is-not-always-false
    why: For NULL it is UNKNOWN, which shows under NOT.
    sql: SELECT n FROM t WHERE NOT (n > 2 AND n < 2)
    rows: [[1], [2], [3]]
    rejects:
      - [[1], [2], [3], [null]]

  - name: equals-null-finds-nothing
    why: = NULL is not IS NULL.
    sql: SELECT n FROM t WHERE n = NULL OR n <> NULL
    rows: []
    rejects:
      - [[null]]

  - name: value-equal-to-itself
    why: n = n is UNKNOWN for NULL.
    sql: SELECT n, n = n FROM t
    rows: [[1, true], [2, true], [3, true], [null, null]]

  - name: is-null
    why: IS NULL and IS NOT NULL are never UNKNOWN.
    sql: SELECT n, n IS NULL, n IS NOT NULL FROM t
    rows: [[1, false, true], [2, false, true], [3, false, true], [null, true, false]]

  - name: is-distinct-from
    why: NULL is distinct from a value, and not from NULL.
    sql: SELECT n, n IS DISTINCT FROM 1, n IS DISTINCT FROM NULL FROM t
    rows: [[1, false, true], [2, true, true], [3, true, true], [null, true, false]]

  - name: null-safe-operator
    why: <=> is IS NOT DISTINCT FROM.
    sql: SELECT n, n <=> 1, n <=> NULL FROM t
    rows: [[1, true, false], [2, false, false], [3, false, false], [null, false, true]]

  - name: arithmetic-keeps-null
    why: Even times zero or less itself, NULL stays NULL.
    sql: SELECT n * 0, n - n FROM t WHERE n IS NULL
    rows: [[null, null]]
    rejects:
      - [[0, 0]]

  - name: and-binds-tighter-than-or
    why: The OR is done last.
    sql: SELECT n FROM t WHERE n = 1 OR n = 2 AND n = 3
    rows: [[1]]
    rejects:
      - []

  - name: not-binds-looser-than-comparison
    why: NOT covers the comparison, and not the AND after it.
    sql: SELECT n FROM t WHERE NOT n = 1 AND n < 3
    rows: [[2]]
    rejects:
      - [[2], [3]]

  - name: in-list
    why: A repeated item does not repeat the row.
    sql: SELECT n FROM t WHERE n IN (1, 3, 3)
    rows: [[1], [3]]
    rejects:
      - [[1], [3], [3]]

  - name: in-list-with-null
    why: A NULL item turns FALSE into UNKNOWN, and matches nothing.
    sql: SELECT n, n IN (1, NULL) FROM t
    rows: [[1, true], [2, null], [3, null], [null, null]]

  - name: not-in-list-with-null
    why: With a NULL item, NOT IN is never TRUE.
    sql: SELECT n FROM t WHERE n NOT IN (1, NULL)
    rows: []
    rejects:
      - [[2], [3]]

  - name: not-in-list-drops-null
    why: A NULL operand is not known to be outside the list.
    sql: SELECT n FROM t WHERE n NOT IN (1, 2)
    rows: [[3]]
    rejects:
      - [[3], [null]]

  - name: in-list-of-columns
    why: The items may be expressions of the row.
    sql: SELECT n FROM t WHERE 2 IN (n, n + 1)
    rows: [[1], [2]]

  - name: between-includes-its-bounds
    why: Both ends belong to the range.
    sql: SELECT n FROM t WHERE n BETWEEN 1 AND 2
    rows: [[1], [2]]
    rejects:
      - []

  - name: between-does-not-swap-bounds
    why: A range from high to low is empty.
    sql: SELECT n FROM t WHERE n BETWEEN 3 AND 1
    rows: []
    rejects:
      - [[1], [2], [3]]

  - name: between-with-a-null-bound
    why: The other bound can still make it FALSE.
    sql: SELECT n, n BETWEEN 2 AND NULL FROM t
    rows: [[1, false], [2, null], [3, null], [null, null]]

  - name: not-between-with-a-null-bound
    why: A value below the known bound is outside for sure.
    sql: SELECT n FROM t WHERE n NOT BETWEEN 2 AND NULL
    rows: [[1]]
    rejects:
      - []
