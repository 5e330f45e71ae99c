suite: LATERAL
include: [../tables/staff.sql]
cases:
  - name: runs-for-each-left-row
    why: The subquery sees the current left row, and an empty result drops that row.
    sql: SELECT title, name FROM dept d, LATERAL (SELECT name FROM emp WHERE dept_id = d.id) AS e
    rows: [["ops", "cy"], ["ops", "dan"], ["sales", "ann"], ["sales", "bob"], ["sales", "flo"]]

  - name: left-join-pads-an-empty-result
    why: LEFT JOIN LATERAL keeps the row whose subquery is empty.
    sql: |
      SELECT title, name FROM dept d
      LEFT JOIN LATERAL (SELECT name FROM emp WHERE dept_id = d.id AND pay < 40) AS e ON TRUE
    rows: [["lab", null], ["ops", "cy"], ["sales", "flo"]]
    rejects:
      - [["ops", "cy"], ["sales", "flo"]]

  - name: aggregate-always-gives-a-row
    why: An aggregate over no rows is one row, so the lab stays, with a count of 0.
    sql: |
      SELECT title, n FROM dept d
      CROSS JOIN LATERAL (SELECT COUNT(*) AS n FROM emp WHERE dept_id = d.id) AS e
    rows: [["lab", 0], ["ops", 2], ["sales", 3]]
    rejects:
      - [["ops", 2], ["sales", 3]]

  - name: limit-is-per-left-row
    why: Each department gets its own top two.
    sql: |
      SELECT title, name FROM dept d
      CROSS JOIN LATERAL (SELECT name FROM emp WHERE dept_id = d.id ORDER BY id DESC LIMIT 2) AS e
    rows: [["ops", "cy"], ["ops", "dan"], ["sales", "bob"], ["sales", "flo"]]

  - name: on-filters-after-the-subquery
    why: A row that fails ON is padded, so its count is NULL.
    sql: |
      SELECT title, n FROM dept d
      LEFT JOIN LATERAL (SELECT COUNT(*) AS n FROM emp WHERE dept_id = d.id) AS e ON n > 2
    rows: [["lab", null], ["ops", null], ["sales", 3]]

  - name: second-lateral-sees-the-first
    why: Each item may read all those before it.
    sql: |
      SELECT id, twice, more
      FROM dept d, LATERAL (SELECT d.id * 2 AS twice) AS x, LATERAL
        (SELECT twice + d.id AS more) AS y
    rows: [[1, 2, 3], [2, 4, 6], [3, 6, 9]]

  - name: tie-under-limit-is-open
    why: Ann and Bob tie for the top pay in sales, and either may be chosen.
    tags: [ties, open-choice]
    sql: |
      SELECT title, name
      FROM dept d, LATERAL (SELECT name FROM emp WHERE dept_id = d.id AND pay > 0
        ORDER BY pay DESC LIMIT 1) AS e
    rows: [["ops", "cy"], ["sales", "bob"]]
    rejects:
      - [["ops", "cy"], ["sales", "flo"]]
      - [["ops", "cy"], ["sales", "ann"], ["sales", "bob"]]
