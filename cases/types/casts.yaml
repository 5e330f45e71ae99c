suite: CAST
setup: |
  CREATE TABLE t (n INTEGER, d DECIMAL(6, 2), s VARCHAR(12));
  INSERT INTO t VALUES (9, 1.75, '9'), (10, -1.75, '10'), (-3, 0.25, '-03'), (NULL, NULL, NULL);
cases:
  - name: integer-to-text
    why: The text has the sign and no padding, and NULL stays NULL.
    sql: SELECT CAST(n AS VARCHAR(12)) FROM t
    rows: [["-3"], ["10"], ["9"], [null]]
    rejects:
      - [["-3"], [" 9"], ["10"], [null]]
      - [["-3"], ["9"], ["10"], ["NULL"]]

  - name: text-to-integer
    why: Leading zeros are decimal, and a sign is read.
    sql: SELECT CAST(s AS INTEGER) FROM t
    rows: [[-3], [9], [10], [null]]

  - name: text-to-integer-trims-spaces
    why: Spaces around the number are ignored.
    sql: SELECT CAST(' 42 ' AS INTEGER)
    rows: [[42]]

  - name: decimal-to-integer-rounds
    why: The fraction is rounded, not cut.
    sql: SELECT d, CAST(d AS INTEGER) FROM t
    rows: [[-1.75, -2], [0.25, 0], [1.75, 2], [null, null]]
    rejects:
      - [[-1.75, -1], [0.25, 0], [1.75, 1], [null, null]]

  - name: decimal-to-a-smaller-scale
    why: Halves are rounded away from zero.
    sql: SELECT CAST(d AS DECIMAL(6, 1)) FROM t
    rows: [[-1.8], [0.3], [1.8], [null]]

  - name: text-to-decimal
    why: The text is read exactly.
    sql: SELECT CAST('12.50' AS DECIMAL(6, 2))
    rows: [[12.5]]

  - name: cast-before-division
    why: A cast of the operand keeps the fraction, and one of the quotient is too late.
    sql: SELECT CAST(n AS DOUBLE PRECISION) / 2, CAST(n / 2 AS DOUBLE PRECISION) FROM t WHERE n = 9
    rows: [[4.5, 4.0]]

  - name: cast-changes-the-order
    why: As text 10 is less than 9, and as a number more.
    sql: SELECT MAX(s), MAX(CAST(s AS INTEGER)) FROM t
    rows: [["9", 10]]

  - name: cast-in-a-filter-cannot-be-dropped
    why: Several decimals round to the same integer.
    sql: SELECT d FROM t WHERE CAST(d AS INTEGER) = 2
    rows: [[1.75]]
    rejects:
      - []

  - name: cast-as-a-join-key
    why: The text -03 matches -3 as a number, though not as text.
    sql: SELECT x.n FROM t x JOIN t y ON x.n = CAST(y.s AS INTEGER)
    rows: [[-3], [9], [10]]
    rejects:
      - [[9], [10]]

  - name: boolean-to-integer
    why: TRUE is 1 and FALSE is 0.
    sql: SELECT n, CAST(n > 0 AS INTEGER) FROM t
    rows: [[-3, 0], [9, 1], [10, 1], [null, null]]

  - name: typed-null
    why: A NULL of any type is NULL.
    sql: SELECT CAST(NULL AS INTEGER), CAST(NULL AS VARCHAR(5)), CAST(NULL AS DATE)
    rows: [[null, null, null]]
