suite: INSERT, defaults and CREATE TABLE AS
setup: |
  CREATE TABLE t (id INTEGER, s VARCHAR(5), n INTEGER);
  INSERT INTO t VALUES (1, 'a', 10), (2, 'b', NULL);
cases:
  - name: identical-rows-are-kept
    why: A table without a key is a bag.
    setup: INSERT INTO t VALUES (1, 'a', 10);
    sql: SELECT id FROM t
    rows: [[1], [1], [2]]
    rejects:
      - [[1], [2]]

  - name: column-list-sets-the-order
    why: Values go to the named columns, and the others get NULL.
    setup: INSERT INTO t (n, id) VALUES (30, 3);
    sql: SELECT * FROM t WHERE id > 2
    rows: [[3, null, 30]]

  - name: values-may-be-expressions
    why: Each value is computed before it is stored.
    setup: INSERT INTO t VALUES (1 + 2, UPPER('c'), -(4 * 5));
    sql: SELECT * FROM t WHERE id = 3
    rows: [[3, "C", -20]]

  - name: insert-from-the-same-table
    why: The query sees the table as it was, not the rows being added.
    setup: INSERT INTO t SELECT id + 2, s, n FROM t;
    sql: SELECT id FROM t
    rows: [[1], [2], [3], [4]]

  - name: insert-select-pairs-by-position
    why: The names in the query play no part.
    setup: INSERT INTO t SELECT n, s, id FROM t WHERE id = 1;
    sql: SELECT * FROM t
    rows: [[1, "a", 10], [2, "b", null], [10, "a", 1]]

  - name: insert-of-no-rows
    why: An empty query adds nothing.
    setup: INSERT INTO t SELECT * FROM t WHERE id > 9;
    sql: SELECT COUNT(*) FROM t
    rows: [[2]]

  - name: default-fills-an-omitted-column
    why: A default applies when the column is left out, and not to an explicit NULL.
    setup: |
      CREATE TABLE d (id INTEGER, n INTEGER DEFAULT 7, s VARCHAR(5) DEFAULT 'x');
      INSERT INTO d (id) VALUES (1);
      INSERT INTO d (id, n) VALUES (2, NULL);
    sql: SELECT * FROM d
    rows: [[1, 7, "x"], [2, null, "x"]]
    rejects:
      - [[1, 7, "x"], [2, 7, "x"]]

  - name: create-table-as-is-a-copy
    why: Later rows of the source do not appear.
    setup: |
      CREATE TABLE c AS SELECT id, n * 2 AS twice FROM t;
      INSERT INTO t VALUES (3, 'c', 30);
    sql: SELECT * FROM c
    columns: [id, twice]
    rows: [[1, 20], [2, null]]

  - name: create-table-as-stores-padding
    why: A NOT NULL column of the source can be NULL in the copy.
    setup: |
      CREATE TABLE k (id INTEGER NOT NULL);
      INSERT INTO k VALUES (1);
      CREATE TABLE c AS SELECT t.s, k.id FROM t LEFT JOIN k ON k.id = t.id;
    sql: SELECT s FROM c WHERE id IS NULL
    rows: [["b"]]

  - name: recreated-table-is-new
    why: Neither rows nor columns survive a DROP.
    setup: |
      DROP TABLE t;
      CREATE TABLE t (x INTEGER);
      INSERT INTO t VALUES (9);
    sql: SELECT * FROM t
    rows: [[9]]

  - name: if-exists-and-if-not-exists
    why: Both do nothing when there is nothing to do.
    setup: |
      DROP TABLE IF EXISTS nowhere;
      CREATE TABLE IF NOT EXISTS t (x INTEGER);
    sql: SELECT * FROM t
    rows: [[1, "a", 10], [2, "b", null]]
