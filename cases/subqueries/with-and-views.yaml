suite: WITH, views and VALUES
include: [../tables/staff.sql]
cases:
  - name: with-names-a-query
    why: A WITH table keeps the duplicates of its query.
    sql: WITH paid AS (SELECT pay FROM emp WHERE pay > 40) SELECT * FROM paid
    rows: [[50], [50], [70]]
    rejects:
      - [[50], [70]]

  - name: with-renames-columns
    why: A column list replaces the query's own names.
    sql: WITH t (who, amount) AS (SELECT name, pay FROM emp) SELECT who FROM t WHERE amount < 40
    columns: [who]
    rows: [["cy"], ["flo"]]

  - name: with-reads-an-earlier-table
    why: Each WITH table sees those before it.
    sql: |
      WITH total AS (SELECT dept_id, SUM(pay) AS s FROM emp GROUP BY dept_id), big AS
        (SELECT dept_id FROM total WHERE s > 50)
      SELECT * FROM big
    rows: [[1], [null]]

  - name: with-used-twice-under-different-filters
    why: A filter on one use must not reach the other.
    sql: |
      WITH t AS (SELECT id, boss FROM emp) SELECT x.id, y.id FROM t x
      JOIN t y ON x.boss = y.id WHERE x.id > 4 AND y.id < 4
    rows: [[5, 3], [6, 2]]
    rejects:
      - []

  - name: with-hides-a-table
    why: The name means the WITH table, even if a real table has it.
    sql: WITH dept AS (SELECT 7 AS id) SELECT id FROM dept
    rows: [[7]]
    rejects:
      - [[1], [2], [3]]

  - name: inner-with-hides-outer
    why: The nearest definition wins, and only inside its own query.
    sql: |
      WITH t AS (SELECT 1 AS n) SELECT t.n, s.n
      FROM t, (WITH t AS (SELECT 2 AS n) SELECT n FROM t) AS s
    rows: [[1, 2]]
    rejects:
      - [[2, 2]]

  - name: with-is-visible-in-subqueries
    why: The table can be read from any depth.
    sql: |
      WITH bosses AS (SELECT boss FROM emp WHERE boss IS NOT NULL) SELECT name
      FROM emp WHERE id NOT IN (SELECT boss FROM bosses)
    rows: [["dan"], ["eve"], ["flo"]]

  - name: with-covers-every-branch
    why: WITH belongs to the whole set operation.
    sql: |
      WITH t AS (SELECT id FROM dept WHERE id < 3) SELECT id FROM t
      UNION ALL SELECT id + 10 FROM t
    rows: [[1], [2], [11], [12]]

  - name: unused-with-has-no-effect
    why: An empty WITH table that nothing reads does not empty the result.
    sql: WITH t AS (SELECT id FROM dept WHERE id > 9) SELECT COUNT(*) FROM dept
    rows: [[3]]

  - name: with-keeps-its-limit
    why: The outer filter applies to the rows that the LIMIT left.
    sql: WITH t AS (SELECT id FROM emp ORDER BY id LIMIT 3) SELECT id FROM t WHERE id > 2
    rows: [[3]]
    rejects:
      - [[3], [4], [5]]

  - name: view-shows-later-rows
    why: A view is a query, not a copy.
    setup: |
      CREATE VIEW rich AS SELECT name FROM emp WHERE pay > 60;
      INSERT INTO emp VALUES (7, 'gus', 3, 90, NULL);
    sql: SELECT * FROM rich
    rows: [["eve"], ["gus"]]
    rejects:
      - [["eve"]]

  - name: view-renames-columns
    why: A view's column list replaces the query's names.
    setup: CREATE VIEW sizes (dept_no, heads) AS SELECT dept_id, COUNT(*) FROM emp GROUP BY dept_id;
    sql: SELECT dept_no FROM sizes WHERE heads > 1
    rows: [[1], [2]]

  - name: view-of-a-view
    why: The filters of both views apply.
    setup: |
      CREATE VIEW placed AS SELECT * FROM emp WHERE dept_id IS NOT NULL;
      CREATE VIEW well_paid AS SELECT name FROM placed WHERE pay >= 50;
    sql: SELECT * FROM well_paid
    rows: [["ann"], ["bob"]]

  - name: filter-on-a-view-with-an-outer-join
    why: The outer WHERE applies after the view's padding.
    setup: CREATE VIEW roster AS SELECT title, name FROM dept LEFT JOIN emp ON dept_id = dept.id;
    sql: SELECT title FROM roster WHERE name IS NULL
    rows: [["lab"]]
    rejects:
      - [["lab"], ["ops"], ["sales"]]

  - name: view-joined-with-itself
    why: Each use of a view has rows of its own.
    setup: CREATE VIEW ids AS SELECT id FROM dept;
    sql: SELECT x.id, y.id FROM ids x JOIN ids y ON x.id < y.id
    rows: [[1, 2], [1, 3], [2, 3]]

  - name: view-ignores-the-callers-with
    why: A view's names were resolved where it was defined.
    setup: CREATE VIEW ids AS SELECT id FROM dept;
    sql: WITH dept AS (SELECT 7 AS id) SELECT id FROM ids
    rows: [[1], [2], [3]]
    rejects:
      - [[7]]

  - name: values-as-a-table
    why: VALUES keeps duplicates and NULLs.
    sql: SELECT n, s FROM (VALUES (1, 'a'), (1, 'a'), (NULL, 'b')) AS v (n, s)
    rows: [[1, "a"], [1, "a"], [null, "b"]]

  - name: values-widen-to-one-type
    why: A later row with a fraction is not cut to the first row's type.
    sql: SELECT n FROM (VALUES (1), (2.5)) AS v (n)
    rows: [[1], [2.5]]
    rejects:
      - [[1], [2]]

  - name: values-in-an-outer-join
    why: A list of wanted keys shows which are missing.
    sql: SELECT n, title FROM (VALUES (2), (9)) AS v (n) LEFT JOIN dept ON id = n
    rows: [[2, "ops"], [9, null]]

  - name: derived-table-renames-columns
    why: The names after the alias apply by position.
    sql: SELECT id FROM (SELECT id, budget FROM dept) AS d (budget, id)
    rows: [[30], [100], [null]]
    rejects:
      - [[1], [2], [3]]
