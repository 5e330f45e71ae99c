suite: Errors that every plan must raise
include: [../tables/staff.sql]
cases:
  - name: division-by-zero
    why: Every result needs the failing value.
    sql: SELECT 10 / (id - 1) FROM emp
    error: division-by-zero

  - name: division-by-zero-inside-an-aggregate
    why: A sum needs all its terms.
    sql: SELECT SUM(10 / (id - 1)) FROM emp
    error: division-by-zero

  - name: integer-overflow
    why: INTEGER arithmetic does not wrap.
    sql: SELECT 2147483647 + id FROM emp
    error: overflow

  - name: scalar-with-many-rows
    why: A scalar subquery does not pick one of its rows.
    sql: SELECT (SELECT id FROM dept)
    error: cardinality

  - name: scalar-with-equal-rows
    why: Two rows are too many even if they are equal.
    sql: SELECT (SELECT pay FROM emp WHERE id < 3)
    error: cardinality

  - name: correlated-scalar-with-many-rows
    why: One outer row with two matches fails the query.
    sql: SELECT title, (SELECT name FROM emp WHERE dept_id = dept.id) FROM dept
    error: cardinality

  - name: text-that-is-no-number
    why: A cast does not guess.
    sql: SELECT CAST(name AS INTEGER) FROM emp
    error: invalid-cast

  - name: ungrouped-column
    why: A column outside GROUP BY has no single value.
    sql: SELECT name, COUNT(*) FROM emp GROUP BY dept_id
    error: grouping

  - name: text-compared-with-a-number
    why: Columns of different families do not compare.
    sql: SELECT id FROM emp WHERE name = pay
    error: type-mismatch

  - name: null-divided-by-zero
    why: A NULL operand gives NULL before the divisor is looked at.
    sql: SELECT pay / (id - 4) FROM emp WHERE id = 4
    rows: [[null]]
