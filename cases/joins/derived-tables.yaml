suite: Joins of subqueries and grouped inputs
include: [../tables/staff.sql]
cases:
  - name: constant-is-padded
    why: A constant column of the padded subquery is NULL in padded rows.
    sql: |
      SELECT d.id, s.mark FROM dept d
      LEFT JOIN (SELECT DISTINCT dept_id, 1 AS mark FROM emp) AS s ON s.dept_id = d.id
    rows: [[1, 1], [2, 1], [3, null]]
    rejects:
      - [[1, 1], [2, 1], [3, 1]]

  - name: coalesce-inside-is-padded
    why: An expression in the subquery is computed before padding, not after.
    sql: |
      SELECT d.id, s.p FROM dept d
      LEFT JOIN (SELECT dept_id, COALESCE(pay, 0) AS p FROM emp) AS s ON s.dept_id = d.id
      WHERE d.id > 1
    rows: [[2, 0], [2, 30], [3, null]]
    rejects:
      - [[2, 0], [2, 30], [3, 0]]

  - name: filter-on-a-padded-constant
    why: >-
      A test of the constant is not always true: it drops the padded rows.
    sql: |
      SELECT d.id FROM dept d
      LEFT JOIN (SELECT DISTINCT dept_id, 1 AS mark FROM emp) AS s ON s.dept_id = d.id
      WHERE s.mark = 1
    rows: [[1], [2]]
    rejects:
      - [[1], [2], [3]]

  - name: constants-on-both-sides-of-a-full-join
    why: Each side's constant tells whether that side has the row.
    sql: |
      SELECT x.side, y.side
      FROM (SELECT id, 'l' AS side FROM dept WHERE id < 3) AS x
      FULL JOIN (SELECT id, 'r' AS side FROM dept WHERE id > 1) AS y ON x.id = y.id
    rows: [["l", "r"], ["l", null], [null, "r"]]
    rejects:
      - [["l", "r"], ["l", "r"], ["l", "r"]]

  - name: inner-where-acts-like-on
    why: A WHERE inside the padded subquery limits partners and removes no left row.
    sql: |
      SELECT title, name FROM dept d
      LEFT JOIN (SELECT * FROM emp WHERE pay > 40) AS e ON e.dept_id = d.id
    rows: [["lab", null], ["ops", null], ["sales", "ann"], ["sales", "bob"]]
    rejects:
      - [["sales", "ann"], ["sales", "bob"]]

  - name: count-before-the-join-is-padded
    why: A group that does not exist has a NULL count, not 0.
    sql: |
      SELECT title, n FROM dept d
      LEFT JOIN (SELECT dept_id, COUNT(*) AS n FROM emp GROUP BY dept_id) AS g ON g.dept_id = d.id
    rows: [["lab", null], ["ops", 2], ["sales", 3]]
    rejects:
      - [["lab", 0], ["ops", 2], ["sales", 3]]

  - name: count-after-the-join
    why: COUNT(*) counts a padded row and COUNT of a right column does not.
    sql: |
      SELECT title, COUNT(*), COUNT(e.id) FROM dept d
      LEFT JOIN emp e ON e.dept_id = d.id GROUP BY title
    rows: [["lab", 1, 0], ["ops", 2, 2], ["sales", 3, 3]]
    rejects:
      - [["lab", 1, 1], ["ops", 2, 2], ["sales", 3, 3]]

  - name: join-repeats-summed-values
    why: A budget is added once for each employee.
    sql: SELECT SUM(budget) FROM dept d JOIN emp e ON e.dept_id = d.id
    rows: [[360]]
    rejects:
      - [[130]]

  - name: join-on-an-aggregate
    why: Joining back on the maximum finds every row that ties for it.
    sql: |
      SELECT name FROM emp e
      JOIN (SELECT dept_id, MAX(pay) AS best FROM emp GROUP BY dept_id) AS g
        ON e.dept_id = g.dept_id AND e.pay = g.best
    rows: [["ann"], ["bob"], ["cy"]]

  - name: limit-inside-runs-first
    why: The subquery is cut before the join, not after it.
    sql: |
      SELECT name, title
      FROM (SELECT * FROM emp ORDER BY id DESC LIMIT 2) AS e
      JOIN dept d ON e.dept_id = d.id
    rows: [["flo", "sales"]]
    rejects:
      - [["flo", "sales"], ["dan", "ops"]]

  - name: filter-stays-above-a-limit
    why: Moving the outer filter below the LIMIT would let other rows in.
    sql: SELECT name FROM (SELECT * FROM emp ORDER BY id LIMIT 3) AS e WHERE dept_id = 2
    rows: [["cy"]]
    rejects:
      - [["cy"], ["dan"]]

  - name: distinct-inside-runs-first
    why: Duplicates are removed before the join, and those that the join makes stay.
    sql: |
      SELECT budget FROM (SELECT DISTINCT dept_id, pay FROM emp) AS e
      JOIN dept d ON e.dept_id = d.id
    rows: [[30], [30], [100], [100]]
    rejects:
      - [[30], [100]]

  - name: union-all-as-padded-side
    why: A left row is padded only if no branch has a partner, and then once.
    sql: |
      SELECT d.id, u.n FROM dept d
      LEFT JOIN (SELECT 1 AS n UNION ALL SELECT 2 UNION ALL SELECT 2) AS u ON u.n = d.id
    rows: [[1, 1], [2, 2], [2, 2], [3, null]]

  - name: hierarchy-by-self-join
    why: Each level of a self-join pads on its own.
    sql: |
      SELECT e.name, b.name, t.name FROM emp e
      LEFT JOIN emp b ON e.boss = b.id LEFT JOIN emp t ON b.boss = t.id
    rows: [["ann", null, null], ["bob", "ann", null], ["cy", "ann", null], ["dan", "cy", "ann"],
           ["eve", "cy", "ann"], ["flo", "bob", "ann"]]

  - name: subquery-in-on
    why: A correlated subquery in ON is part of the match, so the lab is padded.
    sql: |
      SELECT title, name FROM dept d
      LEFT JOIN emp e ON e.dept_id = d.id AND e.id =
        (SELECT MIN(m.id) FROM emp m WHERE m.dept_id = e.dept_id)
    rows: [["lab", null], ["ops", "cy"], ["sales", "ann"]]
    rejects:
      - [["ops", "cy"], ["sales", "ann"]]

  - name: in-subquery-in-on
    why: A left row that fails an IN test in ON is padded, not removed.
    sql: |
      SELECT name, title FROM emp e
      LEFT JOIN dept d ON e.dept_id = d.id AND e.id IN (SELECT boss FROM emp)
    rows: [["ann", "sales"], ["bob", "sales"], ["cy", "ops"], ["dan", null], ["eve", null],
           ["flo", null]]
    rejects:
      - [["ann", "sales"], ["bob", "sales"], ["cy", "ops"]]

  - name: case-in-where-accepts-padding
    why: A CASE can be TRUE on a padded row, so the join stays outer.
    sql: |
      SELECT name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id
      WHERE CASE WHEN budget > 50 THEN 0 ELSE 1 END = 1
    rows: [["cy"], ["dan"], ["eve"]]
    rejects:
      - [["cy"], ["dan"]]

  - name: is-distinct-from-accepts-padding
    why: IS DISTINCT FROM is TRUE on a padded row, where <> is not.
    sql: |
      SELECT name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id
      WHERE title IS DISTINCT FROM 'sales'
    rows: [["cy"], ["dan"], ["eve"]]
    rejects:
      - [["cy"], ["dan"]]

  - name: is-not-true-accepts-padding
    why: IS NOT TRUE turns the UNKNOWN of a padded row into TRUE.
    sql: SELECT name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id WHERE (budget > 50) IS NOT TRUE
    rows: [["cy"], ["dan"], ["eve"]]
    rejects:
      - [["cy"], ["dan"]]

  - name: not-in-an-empty-set-accepts-padding
    why: NOT IN over no rows is TRUE even for a padded value.
    sql: |
      SELECT name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id
      WHERE pay > 40 AND d.id NOT IN (SELECT id FROM dept WHERE id > 9)
    rows: [["ann"], ["bob"], ["eve"]]
    rejects:
      - [["ann"], ["bob"]]

  - name: negated-and-accepts-padding
    why: UNKNOWN AND FALSE is FALSE, so its negation keeps a padded row.
    sql: |
      SELECT name FROM emp e LEFT JOIN dept d ON e.dept_id = d.id
      WHERE NOT (budget > 0 AND pay < 60)
    rows: [["eve"]]
    rejects:
      - []

  - name: having-finds-childless-rows
    why: A count of zero in HAVING needs the padded rows.
    sql: |
      SELECT title FROM dept d LEFT JOIN emp e ON e.dept_id = d.id
      GROUP BY title HAVING COUNT(e.id) = 0
    rows: [["lab"]]
    rejects:
      - []
