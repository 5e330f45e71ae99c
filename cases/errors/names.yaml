suite: Names and shapes that are refused
include: [../tables/staff.sql]
cases:
  - name: unknown-table
    why: A table must exist.
    sql: SELECT * FROM nowhere
    error: unknown-table

  - name: unknown-column
    why: A column must exist, even if no row would be read.
    sql: SELECT salary FROM emp WHERE 1 = 0
    error: unknown-column

  - name: column-of-the-wrong-table
    why: A qualified name is looked up in that table alone.
    sql: SELECT dept.name FROM emp, dept
    error: unknown-column

  - name: subquery-hides-unselected-columns
    why: Only the select list of a derived table is visible outside.
    sql: SELECT pay FROM (SELECT name FROM emp) AS e
    error: unknown-column

  - name: subquery-columns-stay-inside
    why: The outer query cannot read the tables of an EXISTS.
    sql: SELECT title FROM emp WHERE EXISTS (SELECT 1 FROM dept)
    error: unknown-column

  - name: with-ends-with-its-query
    why: A WITH table of a subquery is unknown outside it.
    sql: SELECT * FROM (WITH t AS (SELECT 1 AS n) SELECT n FROM t) AS s, t
    error: unknown-table

  - name: dropped-table
    why: A dropped table is gone.
    setup: DROP TABLE dept;
    sql: SELECT * FROM dept
    error: unknown-table

  - name: ambiguous-column
    why: A bare name that two tables have is refused.
    sql: SELECT id FROM emp, dept
    error: ambiguous-column

  - name: equal-join-keys-are-still-ambiguous
    why: ON does not merge columns, as USING does.
    sql: SELECT id FROM emp JOIN dept ON emp.id = dept.id
    error: ambiguous-column

  - name: ambiguous-in-a-self-join
    why: Each alias brings all the names again.
    sql: SELECT x.id FROM emp x, emp y WHERE pay > 0
    error: ambiguous-column

  - name: union-of-different-widths
    why: The branches must have the same number of columns.
    sql: SELECT id, name FROM emp UNION SELECT id FROM dept
    error: column-count

  - name: in-with-two-columns
    why: One value cannot be compared with rows of two.
    sql: SELECT name FROM emp WHERE dept_id IN (SELECT id, budget FROM dept)
    error: column-count

  - name: scalar-with-two-columns
    why: A scalar subquery has one column.
    sql: SELECT (SELECT id, budget FROM dept WHERE id = 1)
    error: column-count

  - name: too-many-values
    why: An inserted row cannot be wider than the table.
    sql: INSERT INTO dept VALUES (4, 'art', 1, 1)
    error: column-count

  - name: aggregate-in-where
    why: WHERE runs before there are groups.
    sql: SELECT name FROM emp WHERE pay = MAX(pay)
    error: grouping

  - name: nested-aggregates
    why: An aggregate cannot take another as its argument.
    sql: SELECT MAX(COUNT(*)) FROM emp GROUP BY dept_id
    error: grouping

  - name: table-already-exists
    why: CREATE TABLE does not replace a table.
    sql: CREATE TABLE dept (id INTEGER)
    error: already-exists

  - name: unfinished-condition
    why: An operator needs its second operand.
    sql: SELECT name FROM emp WHERE pay >
    error: syntax

  - name: clauses-out-of-order
    why: WHERE comes before GROUP BY.
    sql: SELECT dept_id FROM emp GROUP BY dept_id WHERE pay > 0
    error: syntax
