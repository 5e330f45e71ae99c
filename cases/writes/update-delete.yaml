suite: UPDATE and DELETE
setup: |
  CREATE TABLE t (id INTEGER, a INTEGER, b INTEGER);
  INSERT INTO t VALUES (1, 10, 1), (2, 20, 2), (3, NULL, 3);
  CREATE TABLE u (id INTEGER, c INTEGER);
  INSERT INTO u VALUES (1, 100), (NULL, 200);
cases:
  - name: update-skips-unknown-rows
    why: Only rows for which WHERE is TRUE change.
    setup: UPDATE t SET b = 0 WHERE a <> 10;
    sql: SELECT id, b FROM t
    rows: [[1, 1], [2, 0], [3, 3]]
    rejects:
      - [[1, 1], [2, 0], [3, 0]]

  - name: update-without-where
    why: Every row changes once.
    setup: UPDATE t SET a = a + 10;
    sql: SELECT id, a FROM t
    rows: [[1, 20], [2, 30], [3, null]]

  - name: assignments-read-the-old-row
    why: Two columns can be swapped.
    setup: UPDATE t SET a = b, b = a;
    sql: SELECT * FROM t
    rows: [[1, 1, 10], [2, 2, 20], [3, 3, null]]
    rejects:
      - [[1, 1, 1], [2, 2, 2], [3, 3, 3]]

  - name: update-of-an-indexed-column
    why: A row that moves ahead in the index is not updated again.
    setup: |
      CREATE INDEX t_a ON t (a);
      UPDATE t SET a = a + 10 WHERE a < 35;
    sql: SELECT id, a FROM t WHERE a > 0
    rows: [[1, 20], [2, 30]]

  - name: update-from-a-subquery
    why: A row whose subquery is empty gets NULL.
    setup: UPDATE t SET b = (SELECT c FROM u WHERE u.id = t.id);
    sql: SELECT id, b FROM t
    rows: [[1, 100], [2, null], [3, null]]
    rejects:
      - [[1, 100], [2, 2], [3, 3]]

  - name: delete-keeps-unknown-rows
    why: Only rows for which WHERE is TRUE go.
    setup: DELETE FROM t WHERE a <> 10;
    sql: SELECT id FROM t
    rows: [[1], [3]]
    rejects:
      - [[1]]

  - name: delete-removes-every-copy
    why: Identical rows are all deleted.
    setup: |
      INSERT INTO t VALUES (1, 10, 1);
      DELETE FROM t WHERE id = 1;
    sql: SELECT id FROM t
    rows: [[2], [3]]

  - name: delete-without-where
    why: The table stays, with no rows.
    setup: DELETE FROM t;
    sql: SELECT COUNT(*), MAX(id) FROM t
    rows: [[0, null]]

  - name: delete-not-in-with-null
    why: The NULL in the subquery keeps every row from being deleted.
    setup: DELETE FROM t WHERE id NOT IN (SELECT id FROM u);
    sql: SELECT id FROM t
    rows: [[1], [2], [3]]
    rejects:
      - [[1]]

  - name: delete-not-exists
    why: NOT EXISTS deletes the rows without a partner.
    setup: DELETE FROM t WHERE NOT EXISTS (SELECT 1 FROM u WHERE u.id = t.id);
    sql: SELECT id FROM t
    rows: [[1]]

  - name: join-sees-the-writes
    why: Changed keys match, and deleted rows do not.
    setup: |
      UPDATE u SET id = 3 WHERE id IS NULL;
      DELETE FROM u WHERE id = 1;
    sql: SELECT t.id, c FROM t LEFT JOIN u ON t.id = u.id
    rows: [[1, null], [2, null], [3, 200]]
