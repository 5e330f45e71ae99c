suite: Scalar subqueries
include: [../tables/staff.sql]
cases:
  - name: one-row-is-its-value
    why: An uncorrelated subquery gives every row the same value.
    sql: SELECT name FROM emp WHERE pay = (SELECT MAX(pay) FROM emp)
    rows: [["eve"]]

  - name: no-row-is-null
    why: An empty subquery is NULL, and the outer row stays.
    sql: SELECT title, (SELECT name FROM emp WHERE id = 99) FROM dept
    rows: [["lab", null], ["ops", null], ["sales", null]]
    rejects:
      - []

  - name: comparison-with-no-row-is-unknown
    why: Neither = nor <> holds against an empty subquery.
    sql: SELECT name FROM emp WHERE pay <> (SELECT pay FROM emp WHERE id = 99)
    rows: []

  - name: correlated-lookup
    why: A row whose key finds nothing gets NULL.
    sql: SELECT name, (SELECT title FROM dept WHERE dept.id = emp.dept_id) FROM emp
    rows: [["ann", "sales"], ["bob", "sales"], ["cy", "ops"], ["dan", "ops"], ["eve", null],
           ["flo", "sales"]]
    rejects:
      - [["ann", "sales"], ["bob", "sales"], ["cy", "ops"], ["dan", "ops"], ["flo", "sales"]]

  - name: count-of-no-rows-is-zero
    why: The lab has no group to join with, yet its count is 0.
    sql: SELECT title, (SELECT COUNT(*) FROM emp WHERE dept_id = dept.id) FROM dept
    rows: [["lab", 0], ["ops", 2], ["sales", 3]]
    rejects:
      - [["lab", null], ["ops", 2], ["sales", 3]]

  - name: filter-on-a-zero-count
    why: The row to be found is the one that a join with the groups would lose.
    sql: SELECT title FROM dept WHERE (SELECT COUNT(*) FROM emp WHERE dept_id = dept.id) = 0
    rows: [["lab"]]
    rejects:
      - []

  - name: sum-of-no-rows-is-null
    why: Only COUNT turns no rows into 0.
    sql: SELECT title, (SELECT SUM(pay) FROM emp WHERE dept_id = dept.id) FROM dept
    rows: [["lab", null], ["ops", 30], ["sales", 120]]
    rejects:
      - [["lab", 0], ["ops", 30], ["sales", 120]]

  - name: expression-over-an-empty-aggregate
    why: The whole select list is computed on the empty group.
    sql: |
      SELECT title, (SELECT COUNT(*) + COALESCE(MAX(pay), 100) FROM emp WHERE dept_id = dept.id)
      FROM dept
    rows: [["lab", 100], ["ops", 32], ["sales", 53]]
    rejects:
      - [["lab", null], ["ops", 32], ["sales", 53]]

  - name: grouped-count-of-no-rows-is-null
    why: With GROUP BY there is no group, so no row, so NULL.
    sql: SELECT title, (SELECT COUNT(*) FROM emp WHERE dept_id = dept.id GROUP BY dept_id) FROM dept
    rows: [["lab", null], ["ops", 2], ["sales", 3]]
    rejects:
      - [["lab", 0], ["ops", 2], ["sales", 3]]

  - name: having-removes-the-only-row
    why: A count that HAVING rejects is NULL, and a count of no rows that it accepts is 0.
    sql: |
      SELECT title, (SELECT COUNT(*) FROM emp WHERE dept_id = dept.id HAVING COUNT(*) < 3)
      FROM dept
    rows: [["lab", 0], ["ops", 2], ["sales", null]]
    rejects:
      - [["lab", 0], ["ops", 2], ["sales", 0]]

  - name: null-key-counts-nothing
    why: Eve's NULL department equals no one's, not even her own.
    sql: SELECT name, (SELECT COUNT(*) FROM emp peer WHERE peer.dept_id = emp.dept_id) FROM emp
    rows: [["ann", 3], ["bob", 3], ["cy", 2], ["dan", 2], ["eve", 0], ["flo", 3]]
    rejects:
      - [["ann", 3], ["bob", 3], ["cy", 2], ["dan", 2], ["eve", 1], ["flo", 3]]

  - name: rank-by-counting
    why: A range correlation is evaluated for each outer value, equal ones and NULL too.
    sql: SELECT name, (SELECT COUNT(*) FROM emp other WHERE other.pay > emp.pay) FROM emp
    rows: [["ann", 1], ["bob", 1], ["cy", 3], ["dan", 0], ["eve", 0], ["flo", 4]]

  - name: above-the-group-average
    why: The average is over the outer row's own department.
    sql: |
      SELECT name FROM emp
      WHERE pay > (SELECT AVG(pay) FROM emp peer WHERE peer.dept_id = emp.dept_id)
    rows: [["ann"], ["bob"]]
    rejects:
      - [["ann"], ["bob"], ["eve"]]

  - name: top-one-for-each-row
    why: ORDER BY and LIMIT apply within each outer row.
    sql: |
      SELECT title, (SELECT name FROM emp WHERE dept_id = dept.id ORDER BY name DESC LIMIT 1)
      FROM dept
    rows: [["lab", null], ["ops", "dan"], ["sales", "flo"]]

  - name: second-row-for-each-row
    why: OFFSET also counts within each outer row.
    sql: |
      SELECT title, (SELECT name FROM emp WHERE dept_id = dept.id ORDER BY name LIMIT 1 OFFSET 2)
      FROM dept
    rows: [["lab", null], ["ops", null], ["sales", "flo"]]

  - name: distinct-makes-one-row
    why: Two equal rows are one value after DISTINCT.
    sql: SELECT (SELECT DISTINCT pay FROM emp WHERE id < 3)
    rows: [[50]]

  - name: outer-column-in-the-select-list
    why: With no inner row the result is NULL, even if it reads only the outer row.
    sql: SELECT name, (SELECT emp.id FROM dept WHERE dept.id = emp.dept_id) FROM emp WHERE id > 3
    rows: [["dan", 4], ["eve", null], ["flo", 6]]
    rejects:
      - [["dan", 4], ["eve", 5], ["flo", 6]]

  - name: no-from-clause
    why: A subquery without FROM has one row, and sees the outer one.
    sql: SELECT title, (SELECT budget + 1) FROM dept
    rows: [["lab", null], ["ops", 31], ["sales", 101]]

  - name: inner-name-hides-outer
    why: A bare name means the nearest table that has it.
    sql: SELECT title, (SELECT MAX(id) FROM emp) FROM dept
    rows: [["lab", 6], ["ops", 6], ["sales", 6]]
    rejects:
      - [["lab", 3], ["ops", 2], ["sales", 1]]

  - name: missing-inner-name-is-outer
    why: dept has no boss, so the subquery returns the outer row's own value.
    sql: SELECT name FROM emp WHERE boss IN (SELECT boss FROM dept)
    rows: [["bob"], ["cy"], ["dan"], ["eve"], ["flo"]]

  - name: two-levels-up
    why: The innermost query reads both queries around it.
    sql: |
      SELECT title, (SELECT COUNT(*) FROM emp e WHERE e.dept_id = d.id AND EXISTS
        (SELECT 1 FROM emp s WHERE s.boss = e.id AND s.dept_id = d.id))
      FROM dept d
    rows: [["lab", 0], ["ops", 1], ["sales", 2]]

  - name: correlated-inside-a-derived-table
    why: A FROM subquery cannot see its neighbours, but does see the query around them.
    sql: |
      SELECT title, (SELECT COUNT(*) FROM (SELECT DISTINCT pay FROM emp WHERE dept_id = d.id) AS p)
      FROM dept d
    rows: [["lab", 0], ["ops", 2], ["sales", 2]]

  - name: correlated-with-a-group-key
    why: In a grouped query the subquery runs once for each group.
    sql: |
      SELECT dept_id, COUNT(*), (SELECT title FROM dept WHERE dept.id = emp.dept_id)
      FROM emp GROUP BY dept_id
    rows: [[1, 3, "sales"], [2, 2, "ops"], [null, 1, null]]

  - name: inside-an-aggregate
    why: As an aggregate's argument the subquery runs for each input row.
    sql: SELECT SUM((SELECT budget FROM dept WHERE dept.id = emp.dept_id)) FROM emp
    rows: [[360]]

  - name: in-having
    why: Groups can be compared with a value from the whole table.
    sql: SELECT dept_id FROM emp GROUP BY dept_id HAVING SUM(pay) > (SELECT MAX(pay) FROM emp)
    rows: [[1]]

  - name: as-a-sort-key
    why: The key need not be in the select list.
    sql: SELECT title FROM dept ORDER BY (SELECT COUNT(*) FROM emp WHERE dept_id = dept.id)
    rows: [["lab"], ["ops"], ["sales"]]
    rejects:
      - [["sales"], ["ops"], ["lab"]]

  - name: two-subqueries-do-not-multiply
    why: Each subquery counts on its own, unlike two joins.
    sql: |
      SELECT name, (SELECT COUNT(*) FROM emp s WHERE s.boss = e.id),
        (SELECT COUNT(*) FROM emp p WHERE p.pay = e.pay)
      FROM emp e WHERE id < 4
    rows: [["ann", 2, 2], ["bob", 1, 2], ["cy", 2, 1]]

  - name: many-rows-for-an-absent-key
    why: >-
      Only the outer rows that exist matter: other keys may have many rows.
    sql: SELECT title, (SELECT name FROM emp WHERE boss = dept.id) FROM dept WHERE id = 2
    rows: [["ops", "flo"]]
