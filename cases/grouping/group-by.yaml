suite: GROUP BY and HAVING
include: [../tables/staff.sql]
cases:
  - name: nulls-form-one-group
    why: Rows with a NULL key are grouped together, and not dropped.
    sql: SELECT NULLIF(dept_id, 2), COUNT(*) FROM emp GROUP BY NULLIF(dept_id, 2)
    rows: [[1, 3], [null, 3]]
    rejects:
      - [[1, 3]]
      - [[1, 3], [null, 1], [null, 1], [null, 1]]

  - name: null-is-not-zero
    why: A NULL key and a zero key are different groups.
    sql: SELECT dept_id - 1, COUNT(*) FROM emp GROUP BY dept_id - 1
    rows: [[0, 3], [1, 2], [null, 1]]

  - name: two-keys
    why: A group is a combination of keys, with NULL in either place.
    sql: SELECT dept_id, pay, COUNT(*) FROM emp GROUP BY dept_id, pay
    rows: [[1, 20, 1], [1, 50, 2], [2, 30, 1], [2, null, 1], [null, 70, 1]]

  - name: no-rows-give-no-groups
    why: With GROUP BY an empty input gives no row.
    sql: SELECT dept_id, COUNT(*) FROM emp WHERE id > 9 GROUP BY dept_id
    rows: []
    rejects:
      - [[null, 0]]

  - name: constant-key-over-no-rows
    why: A key that is always the same still makes the query grouped.
    sql: SELECT COUNT(*) FROM (SELECT 1 AS one FROM emp WHERE id > 9) AS e GROUP BY one
    rows: []
    rejects:
      - [[0]]

  - name: without-aggregates
    why: GROUP BY alone gives each key once.
    sql: SELECT dept_id FROM emp GROUP BY dept_id
    rows: [[1], [2], [null]]

  - name: key-not-selected
    why: Groups that look alike are still separate rows.
    sql: SELECT COUNT(*) FROM emp GROUP BY boss
    rows: [[1], [1], [2], [2]]
    rejects:
      - [[1], [2]]

  - name: expression-over-a-key
    why: The select list is computed after grouping, so equal results do not merge.
    sql: SELECT boss % 2, COUNT(*) FROM emp GROUP BY boss
    rows: [[0, 1], [1, 2], [1, 2], [null, 1]]
    rejects:
      - [[0, 1], [1, 4], [null, 1]]

  - name: key-inside-a-larger-expression
    why: A grouped expression can be used as a part of another.
    sql: SELECT (id % 2) * 10 + COUNT(*) FROM emp GROUP BY id % 2
    rows: [[3], [13]]

  - name: by-a-case
    why: Rows are grouped by the branch that they take.
    sql: |
      SELECT CASE WHEN pay >= 50 THEN 'high' ELSE 'low' END AS band, COUNT(*)
      FROM emp GROUP BY CASE WHEN pay >= 50 THEN 'high' ELSE 'low' END
    rows: [["high", 3], ["low", 3]]

  - name: by-position
    why: A number names a column of the select list.
    sql: SELECT dept_id, COUNT(*) FROM emp GROUP BY 1
    rows: [[1, 3], [2, 2], [null, 1]]

  - name: by-alias
    why: A name that no table has may be an alias.
    sql: SELECT id % 2 AS parity, SUM(id) FROM emp GROUP BY parity
    rows: [[0, 12], [1, 9]]

  - name: column-wins-over-alias
    why: In GROUP BY a name means the table's column first.
    sql: SELECT boss % 2 AS boss, COUNT(*) FROM emp GROUP BY boss
    rows: [[0, 1], [1, 2], [1, 2], [null, 1]]
    rejects:
      - [[0, 1], [1, 4], [null, 1]]

  - name: repeated-key
    why: Naming a key twice changes nothing.
    sql: SELECT dept_id, COUNT(*) FROM emp GROUP BY dept_id, emp.dept_id
    rows: [[1, 3], [2, 2], [null, 1]]

  - name: key-as-aggregate-argument
    why: Inside an aggregate the key is read from each row.
    sql: SELECT dept_id, SUM(dept_id), COUNT(dept_id) FROM emp GROUP BY dept_id
    rows: [[1, 3, 3], [2, 4, 2], [null, null, 0]]

  - name: where-runs-before-grouping
    why: WHERE removes rows, and a group without rows does not exist.
    sql: SELECT dept_id, COUNT(*) FROM emp WHERE pay >= 50 GROUP BY dept_id
    rows: [[1, 2], [null, 1]]
    rejects:
      - [[1, 2], [2, 0], [null, 1]]

  - name: having-runs-after-grouping
    why: HAVING keeps or drops a group whole.
    sql: SELECT dept_id, COUNT(*) FROM emp GROUP BY dept_id HAVING MAX(pay) >= 50
    rows: [[1, 3], [null, 1]]
    rejects:
      - [[1, 2], [null, 1]]

  - name: having-drops-unknown
    why: A group whose aggregate is NULL fails the test and its negation.
    sql: SELECT name FROM emp GROUP BY name HAVING NOT (SUM(pay) > 30)
    rows: [["cy"], ["flo"]]
    rejects:
      - [["cy"], ["dan"], ["flo"]]

  - name: having-on-a-key
    why: HAVING can test a key, and so pick the NULL group.
    sql: SELECT dept_id, SUM(pay) FROM emp GROUP BY dept_id HAVING dept_id IS NULL
    rows: [[null, 70]]

  - name: having-mixes-key-and-aggregate
    why: Under OR the test of the key cannot move into WHERE.
    sql: SELECT dept_id FROM emp GROUP BY dept_id HAVING dept_id = 2 OR COUNT(*) > 2
    rows: [[1], [2]]
    rejects:
      - [[2]]

  - name: having-without-group-by
    why: The whole table is one group, which HAVING may drop.
    sql: SELECT COUNT(*) FROM emp HAVING COUNT(*) > 9
    rows: []
    rejects:
      - [[6]]
      - [[0]]

  - name: having-accepts-the-empty-group
    why: The one group of an empty input is there to be tested.
    sql: SELECT COUNT(*) FROM emp WHERE id > 9 HAVING MAX(pay) IS NULL
    rows: [[0]]
    rejects:
      - []

  - name: false-having-is-not-a-false-where
    why: A false HAVING removes the row that a false WHERE would leave.
    sql: SELECT COUNT(*) FROM emp HAVING 1 = 0
    rows: []
    rejects:
      - [[0]]

  - name: outer-filter-on-an-aggregate
    why: A filter on a subquery's aggregate acts like HAVING.
    sql: |
      SELECT dept_id
      FROM (SELECT dept_id, MIN(pay) AS pay FROM emp GROUP BY dept_id) AS g
      WHERE pay > 25
    rows: [[2], [null]]
    rejects:
      - [[1], [2], [null]]

  - name: padding-joins-the-null-group
    why: Padded and stored NULLs are one key.
    sql: SELECT budget, COUNT(*) FROM emp FULL JOIN dept ON dept_id = dept.id GROUP BY budget
    rows: [[30, 2], [100, 3], [null, 2]]

  - name: order-by-an-unselected-aggregate
    why: Groups can be sorted by an aggregate that is not shown.
    sql: SELECT dept_id FROM emp GROUP BY dept_id ORDER BY SUM(pay) DESC
    rows: [[1], [null], [2]]
    rejects:
      - [[1], [2], [null]]

  - name: limit-counts-groups
    why: LIMIT cuts finished groups, not their input.
    sql: |
      SELECT dept_id, COUNT(*) FROM emp WHERE dept_id > 0 GROUP BY dept_id
      ORDER BY dept_id LIMIT 1
    rows: [[1, 3]]
    rejects:
      - [[1, 1]]

  - name: text-keys-keep-their-case
    why: Letter case and trailing spaces make different groups.
    setup: INSERT INTO dept VALUES (4, 'Lab', 1), (5, 'lab ', 1), (6, 'lab', 1);
    sql: SELECT title, COUNT(*) FROM dept WHERE id > 2 GROUP BY title
    rows: [["Lab", 1], ["lab", 2], ["lab ", 1]]
    rejects:
      - [["lab", 4]]

  - name: negated-test-is-not-the-key
    why: IS NOT NULL is an operator of its own, so its operand is an ungrouped column.
    sql: SELECT dept_id IS NOT NULL FROM emp GROUP BY dept_id IS NULL
    error: grouping

  - name: not-around-the-key
    why: Here the key is written out, under a NOT.
    sql: SELECT NOT (dept_id IS NULL) FROM emp GROUP BY dept_id IS NULL
    rows: [[true], [false]]
