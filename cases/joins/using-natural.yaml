suite: USING and NATURAL
setup: |
  CREATE TABLE p (a INTEGER, k INTEGER);
  INSERT INTO p VALUES (10, 1), (20, 2), (30, NULL);
  CREATE TABLE q (k INTEGER, b INTEGER);
  INSERT INTO q VALUES (2, 200), (3, 300), (NULL, 400);
  CREATE TABLE s (c INTEGER, k INTEGER);
  INSERT INTO s VALUES (7, 1), (8, 3), (9, 4);
  CREATE TABLE t (k INTEGER, a INTEGER);
  INSERT INTO t VALUES (1, 10), (2, 99), (NULL, 30);
cases:
  - name: using-is-equality
    why: USING compares with =, so NULL keys do not match.
    sql: SELECT k, a, b FROM p JOIN q USING (k)
    rows: [[2, 20, 200]]
    rejects:
      - [[2, 20, 200], [null, 30, 400]]

  - name: star-puts-the-shared-column-first
    why: A star shows the shared column once, before all others.
    sql: SELECT * FROM p JOIN q USING (k)
    columns: [k, a, b]
    rows: [[2, 20, 200]]
    rejects:
      - [[20, 2, 200]]

  - name: qualified-star-keeps-the-key
    why: A table's own star has all its columns, in their own order.
    sql: SELECT p.*, q.* FROM p JOIN q USING (k)
    rows: [[20, 2, 2, 200]]

  - name: left-using-takes-the-left-key
    why: The shared column of a padded row is the left key.
    sql: SELECT k, b FROM p LEFT JOIN q USING (k)
    rows: [[1, null], [2, 200], [null, null]]
    rejects:
      - [[2, 200], [null, null], [null, null]]

  - name: right-using-takes-the-right-key
    why: The shared column of a padded row is the right key.
    sql: SELECT k, a FROM p RIGHT JOIN q USING (k)
    rows: [[2, 20], [3, null], [null, null]]
    rejects:
      - [[2, 20], [null, null], [null, null]]

  - name: full-using-merges-the-keys
    why: The shared column comes from either side, and the qualified ones stay padded.
    sql: SELECT k, p.k, q.k FROM p FULL JOIN q USING (k)
    rows: [[1, 1, null], [2, 2, 2], [3, null, 3], [null, null, null], [null, null, null]]
    rejects:
      - [[1, 1, null], [2, 2, 2], [null, null, 3], [null, null, null], [null, null, null]]

  - name: where-reads-the-merged-key
    why: A filter on the shared column of a FULL JOIN finds right-only rows too.
    sql: SELECT a, b FROM p FULL JOIN q USING (k) WHERE k >= 2
    rows: [[20, 200], [null, 300]]
    rejects:
      - [[20, 200]]

  - name: where-reads-the-qualified-key
    why: A qualified key can still tell which rows were padded.
    sql: SELECT a FROM p LEFT JOIN q USING (k) WHERE q.k IS NULL
    rows: [[10], [30]]
    rejects:
      - [[30]]

  - name: using-two-columns
    why: Both columns must match, and a star lists them in the order of USING.
    sql: SELECT * FROM p JOIN t USING (k, a)
    rows: [[1, 10]]
    rejects:
      - [[10, 1]]

  - name: using-leaves-other-namesakes-apart
    why: A column of the same name that USING does not list appears twice and is not compared.
    sql: SELECT * FROM p JOIN t USING (k)
    rows: [[1, 10, 10], [2, 20, 99]]

  - name: full-using-chain
    why: The second USING compares with the merged key, so key 3 gets one row.
    sql: SELECT k, a, b, c FROM p FULL JOIN q USING (k) FULL JOIN s USING (k)
    rows:
      - [1, 10, null, 7]
      - [2, 20, 200, null]
      - [3, null, 300, 8]
      - [4, null, null, 9]
      - [null, 30, null, null]
      - [null, null, 400, null]

  - name: left-using-chain
    why: The second USING reads the left key, even where the middle table is padded.
    sql: SELECT k, b, c FROM p LEFT JOIN q USING (k) LEFT JOIN s USING (k)
    rows: [[1, null, 7], [2, 200, null], [null, null, null]]
    rejects:
      - [[1, null, null], [2, 200, null], [null, null, null]]

  - name: right-using-then-inner
    why: The second USING reads the right key, even where the first table is padded.
    sql: SELECT k, a, c FROM p RIGHT JOIN q USING (k) JOIN s USING (k)
    rows: [[3, null, 8]]
    rejects:
      - []

  - name: using-a-nested-join
    why: The shared column of a nested join can be shared again.
    sql: SELECT k, a, b, c FROM p LEFT JOIN (q FULL JOIN s USING (k)) USING (k)
    rows: [[1, 10, null, 7], [2, 20, 200, null], [null, 30, null, null]]

  - name: group-by-the-merged-key
    why: The two unmatched NULL keys fall into one group.
    sql: SELECT k, COUNT(*) FROM p FULL JOIN q USING (k) GROUP BY k
    rows: [[1, 1], [2, 1], [3, 1], [null, 2]]

  - name: natural-uses-every-shared-name
    why: NATURAL compares both k and a.
    sql: SELECT a, k FROM p NATURAL JOIN t
    rows: [[10, 1]]
    rejects:
      - [[10, 1], [20, 2]]

  - name: natural-star-follows-the-left-table
    why: The shared columns come in the order that the left table has them.
    sql: SELECT * FROM t NATURAL JOIN p
    rows: [[1, 10]]
    rejects:
      - [[10, 1]]

  - name: natural-left
    why: NATURAL LEFT JOIN pads like any LEFT JOIN.
    sql: SELECT * FROM p NATURAL LEFT JOIN q
    rows: [[1, 10, null], [2, 20, 200], [null, 30, null]]

  - name: natural-right
    why: NATURAL RIGHT JOIN shows the right table's keys.
    sql: SELECT * FROM p NATURAL RIGHT JOIN q
    rows: [[2, 20, 200], [3, null, 300], [null, null, 400]]

  - name: natural-full
    why: Every shared column of a NATURAL FULL JOIN is merged.
    sql: SELECT a, k FROM p NATURAL FULL JOIN t
    rows: [[10, 1], [20, 2], [30, null], [30, null], [99, 2]]

  - name: natural-self-join-loses-null-rows
    why: A row with a NULL does not equal itself.
    sql: SELECT a FROM p NATURAL JOIN p AS p2
    rows: [[10], [20]]
    rejects:
      - [[10], [20], [30]]

  - name: natural-without-shared-names
    why: With no name in common, NATURAL JOIN is a cross join.
    sql: SELECT COUNT(*) FROM (SELECT a FROM p) AS x NATURAL JOIN q
    rows: [[9]]
    rejects:
      - [[0]]

  - name: natural-sees-aliases
    why: The names that count are those of the subquery's output.
    sql: SELECT k, a FROM p NATURAL JOIN (SELECT c - 6 AS k FROM s) AS x
    rows: [[1, 10], [2, 20]]
