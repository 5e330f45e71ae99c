suite: Row values
setup: |
  CREATE TABLE p (id INTEGER, x INTEGER, y INTEGER);
  INSERT INTO p VALUES (1, 1, 1), (2, 1, 2), (3, 2, 1), (4, 1, NULL), (5, NULL, 2), (6, 3, NULL);
  CREATE TABLE q (x INTEGER, y INTEGER);
  INSERT INTO q VALUES (1, 1), (2, 2);
cases:
  - name: equality
    why: Rows are unequal if any field differs, and otherwise a NULL makes it UNKNOWN.
    sql: SELECT id, (x, y) = (1, 2) FROM p
    rows: [[1, false], [2, true], [3, false], [4, null], [5, null], [6, false]]

  - name: inequality
    why: One field that differs is enough, whatever the other holds.
    sql: SELECT id FROM p WHERE (x, y) <> (1, 2)
    rows: [[1], [3], [6]]
    rejects:
      - [[1], [3]]

  - name: order-is-lexicographic
    why: The first field that differs decides, and later NULLs do not matter.
    sql: SELECT id, (x, y) > (1, 1) FROM p
    rows: [[1, false], [2, true], [3, true], [4, null], [5, null], [6, true]]
    rejects:
      - [[1, false], [2, false], [3, false], [4, false], [5, null], [6, null]]

  - name: less-or-equal
    why: Only the last field may tie.
    sql: SELECT id FROM p WHERE (x, y) <= (2, 1)
    rows: [[1], [2], [3], [4]]
    rejects:
      - [[1], [3]]

  - name: in-a-list
    why: The fields must match within one item of the list.
    sql: SELECT id FROM p WHERE (x, y) IN ((1, 1), (2, 2))
    rows: [[1]]
    rejects:
      - [[1], [2], [3]]

  - name: not-in-a-list
    why: A row with a NULL passes if its other field rules out every item.
    sql: SELECT id FROM p WHERE (x, y) NOT IN ((1, 1), (2, 2))
    rows: [[2], [3], [6]]
    rejects:
      - [[2], [3]]

  - name: in-a-subquery
    why: The fields must match within one row of the subquery.
    sql: SELECT id FROM p WHERE (x, y) IN (SELECT x, y FROM q)
    rows: [[1]]
    rejects:
      - [[1], [2], [3]]

  - name: not-in-an-empty-subquery
    why: No rows rule out everything, NULL fields too.
    sql: SELECT COUNT(*) FROM p WHERE (x, y) NOT IN (SELECT x, y FROM q WHERE x > 9)
    rows: [[6]]
    rejects:
      - [[3]]

  - name: not-in-a-subquery-without-nulls
    why: Each row that the subquery lacks passes.
    sql: SELECT id FROM p WHERE id <= 3 AND (x, y) NOT IN (SELECT x, y FROM q)
    rows: [[2], [3]]

  - name: not-in-with-a-null-field
    why: (3, NULL) differs from every row in its first field, but (1, NULL) might be (1, 1).
    sql: SELECT id FROM p WHERE (x, y) NOT IN (SELECT x, y FROM q)
    rows: [[2], [3], [6]]
    rejects:
      - [[2], [3]]

  - name: as-a-join-condition
    why: A row equality joins on all its fields.
    sql: SELECT id FROM p JOIN q ON (p.x, p.y) = (q.x, q.y)
    rows: [[1]]

  - name: compared-with-a-subquery
    why: A subquery of one row and two columns is a row value.
    sql: SELECT id FROM p WHERE (x, y) = (SELECT x, y FROM q WHERE x = 1)
    rows: [[1]]
