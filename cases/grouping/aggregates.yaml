suite: Aggregate functions
include: [../tables/staff.sql]
cases:
  - name: count-star-counts-rows
    why: COUNT(*) counts every row, and COUNT of a column skips NULLs.
    sql: SELECT COUNT(*), COUNT(pay), COUNT(1) FROM emp
    rows: [[6, 5, 6]]
    rejects:
      - [[6, 6, 6]]

  - name: count-of-null
    why: COUNT of a value that is always NULL is 0.
    sql: SELECT COUNT(NULLIF(id, id)) FROM emp
    rows: [[0]]
    rejects:
      - [[6]]

  - name: sum-skips-nulls
    why: One NULL does not make the sum NULL.
    sql: SELECT SUM(pay) FROM emp
    rows: [[220]]
    rejects:
      - [[null]]

  - name: average-skips-nulls
    why: The divisor is the number of values, not of rows.
    sql: SELECT AVG(pay) FROM emp WHERE dept_id = 2
    rows: [[30]]
    rejects:
      - [[15]]

  - name: average-of-integers-has-a-fraction
    why: AVG does not use integer division.
    sql: SELECT AVG(id) FROM emp
    rows: [[3.5]]
    rejects:
      - [[3]]

  - name: average-that-does-not-end
    why: A repeating quotient is compared at the precision that the engine declares.
    sql: SELECT AVG(boss) FROM emp WHERE id IN (2, 3, 6)
    rows: [[1.3333333333333333]]
    rejects:
      - [[1.3]]

  - name: product-of-averages
    why: An engine may give more than 38 digits here, as PostgreSQL does, and only their value counts.
    setup: |
      CREATE TABLE share (whole INT, part INT);
      INSERT INTO share VALUES (1, 0), (1, 0), (1, 1);
    sql: SELECT AVG(whole) * AVG(whole), AVG(part) * AVG(part) FROM share
    rows: [[1, 0.1111111111111111]]
    rejects:
      - [[1, 0.11]]

  - name: min-and-max-skip-nulls
    why: NULL is neither the smallest nor the largest value here.
    sql: SELECT MIN(pay), MAX(pay) FROM emp
    rows: [[20, 70]]
    rejects:
      - [[null, 70]]
      - [[20, null]]

  - name: min-and-max-of-text
    why: Text is ranked by its characters, not by its length.
    sql: SELECT MIN(title), MAX(name) FROM dept, emp
    rows: [["lab", "flo"]]

  - name: max-of-negative-numbers
    why: The running maximum does not start at zero.
    sql: SELECT MAX(-pay), MIN(pay) FROM emp
    rows: [[-20, 20]]
    rejects:
      - [[0, 0]]

  - name: no-rows-give-one-row
    why: >-
      Without GROUP BY an empty input gives one row: 0 for COUNT, NULL for the rest.
    sql: SELECT COUNT(*), COUNT(pay), SUM(pay), AVG(pay), MIN(pay), MAX(name) FROM emp WHERE id > 9
    rows: [[0, 0, null, null, null, null]]
    rejects:
      - []
      - [[0, 0, 0, null, null, null]]
      - [[null, null, null, null, null, null]]

  - name: only-nulls
    why: A group of NULLs has rows but no values.
    sql: SELECT COUNT(*), COUNT(pay), SUM(pay), AVG(pay), MAX(pay) FROM emp WHERE id = 4
    rows: [[1, 0, null, null, null]]
    rejects:
      - [[1, 0, 0, 0, null]]

  - name: false-where-still-gives-a-row
    why: A filter known to be false empties the input, not the result.
    sql: SELECT COUNT(*), 7 FROM emp WHERE 1 = 0
    rows: [[0, 7]]
    rejects:
      - []

  - name: no-from-clause
    why: Without FROM there is one input row.
    sql: SELECT COUNT(*), SUM(5)
    rows: [[1, 5]]

  - name: sum-of-a-constant
    why: A constant is added once for each row.
    sql: SELECT SUM(2), MAX(2) FROM emp
    rows: [[12, 2]]

  - name: sum-of-sums-differs
    why: A NULL in one column drops the whole row from SUM(a + b).
    sql: SELECT SUM(pay + id), SUM(pay) + SUM(id) FROM emp
    rows: [[237, 241]]

  - name: count-distinct-skips-nulls
    why: NULL is not one of the distinct values.
    sql: SELECT COUNT(DISTINCT dept_id) FROM emp
    rows: [[2]]
    rejects:
      - [[3]]
      - [[5]]

  - name: sum-and-average-distinct
    why: Equal values count once.
    sql: SELECT SUM(DISTINCT pay), AVG(DISTINCT pay) FROM emp
    rows: [[170, 42.5]]
    rejects:
      - [[220, 44]]

  - name: distinct-on-different-columns
    why: Each aggregate removes its own duplicates, and a plain one keeps them all.
    sql: SELECT COUNT(DISTINCT pay), COUNT(DISTINCT dept_id), COUNT(pay) FROM emp
    rows: [[4, 2, 5]]

  - name: distinct-is-per-group
    why: A value in two groups counts in both.
    sql: SELECT dept_id, COUNT(DISTINCT boss) FROM emp GROUP BY dept_id
    rows: [[1, 2], [2, 2], [null, 1]]

  - name: distinct-of-an-expression
    why: Duplicates are judged after the expression.
    sql: SELECT COUNT(DISTINCT id % 2) FROM emp
    rows: [[2]]
    rejects:
      - [[6]]

  - name: distinct-over-no-rows
    why: COUNT(DISTINCT) of nothing is a row with 0.
    sql: SELECT COUNT(DISTINCT pay), SUM(DISTINCT pay) FROM emp WHERE id > 9
    rows: [[0, null]]
    rejects:
      - []

  - name: filter-affects-one-aggregate
    why: FILTER drops FALSE and UNKNOWN rows for its own aggregate alone.
    sql: SELECT COUNT(*) FILTER (WHERE pay < 50), COUNT(*) FROM emp
    rows: [[2, 6]]
    rejects:
      - [[2, 2]]
      - [[3, 6]]

  - name: filter-keeps-the-group
    why: A group with no row that passes stays, with 0 and NULL.
    sql: |
      SELECT dept_id, COUNT(*) FILTER (WHERE pay > 60), SUM(pay) FILTER (WHERE pay > 60)
      FROM emp GROUP BY dept_id
    rows: [[1, 0, null], [2, 0, null], [null, 1, 70]]
    rejects:
      - [[null, 1, 70]]

  - name: filter-comes-before-distinct
    why: A value counts if any of its rows passes.
    sql: SELECT COUNT(DISTINCT pay) FILTER (WHERE id > 1) FROM emp
    rows: [[4]]
    rejects:
      - [[3]]

  - name: count-of-a-case
    why: A CASE without ELSE is not counted, but a 0 is.
    sql: |
      SELECT COUNT(CASE WHEN pay > 40 THEN 1 END), COUNT(CASE WHEN pay > 40 THEN 1 ELSE 0 END)
      FROM emp
    rows: [[3, 6]]

  - name: sum-outgrows-its-column
    why: The sum of INTEGER values is wider than INTEGER.
    sql: SELECT SUM(2000000000 + id) FROM emp
    rows: [[12000000021]]

  - name: average-does-not-overflow
    why: The total behind AVG is wider than its column too.
    sql: SELECT AVG(2000000000 + id) FROM emp WHERE id < 4
    rows: [[2000000002]]

  - name: aggregate-of-aggregates
    why: An average of group sums needs two levels.
    sql: |
      SELECT AVG(s), COUNT(*)
      FROM (SELECT SUM(pay) AS s FROM emp WHERE dept_id > 0 GROUP BY dept_id) AS g
    rows: [[75, 2]]

  - name: unused-aggregate-still-makes-one-row
    why: The subquery has one row even if nothing reads its column.
    sql: SELECT COUNT(*) FROM (SELECT MAX(pay) AS m FROM emp) AS g
    rows: [[1]]
    rejects:
      - [[6]]
