suite: Indexes change no answer
setup: |
  CREATE TABLE t (id INTEGER, a INTEGER, b INTEGER);
  INSERT INTO t VALUES (1, 1, 9), (2, 2, 5), (3, 2, NULL), (4, NULL, 5), (5, 3, 1), (6, 2, 5);
  CREATE INDEX t_ab ON t (a, b);
  CREATE INDEX t_b_desc ON t (b DESC);
cases:
  - name: lookup-finds-every-duplicate
    why: An equality reads all entries of its key.
    sql: SELECT id FROM t WHERE a = 2
    rows: [[2], [3], [6]]

  - name: open-range-excludes-nulls
    why: NULLs sit at one end of an index, and belong to no range.
    sql: SELECT id FROM t WHERE a < 3
    rows: [[1], [2], [3], [6]]
    rejects:
      - [[1], [2], [3], [4], [6]]

  - name: range-on-the-second-column
    why: The NULL under the same first key is outside the range.
    sql: SELECT id FROM t WHERE a = 2 AND b <= 5
    rows: [[2], [6]]
    rejects:
      - [[2], [3], [6]]

  - name: range-on-a-descending-index
    why: The bounds keep their meaning when the index runs backwards.
    sql: SELECT id FROM t WHERE b > 1 AND b <= 9
    rows: [[1], [2], [4], [6]]

  - name: is-null-lookup
    why: Rows with a NULL key can be found.
    sql: SELECT id FROM t WHERE a IS NULL
    rows: [[4]]

  - name: in-list-with-repeats-and-null
    why: Each row is found once, and the NULL item finds none.
    sql: SELECT id FROM t WHERE a IN (3, 1, 3, NULL)
    rows: [[1], [5]]
    rejects:
      - [[1], [5], [5]]
      - [[1], [4], [5]]

  - name: or-across-two-indexes
    why: A row that both indexes find appears once.
    sql: SELECT id FROM t WHERE a = 2 OR b = 5
    rows: [[2], [3], [4], [6]]
    rejects:
      - [[2], [2], [3], [4], [6], [6]]

  - name: fractional-bound
    why: A bound of 1.5 on an integer index is not rounded to a key.
    sql: SELECT id FROM t WHERE a > 1.5 AND a < 2.5
    rows: [[2], [3], [6]]

  - name: order-against-the-index
    why: Mixed directions cannot be read straight from the index.
    sql: SELECT a, b FROM t ORDER BY a, b DESC
    rows: [[1, 9], [2, null], [2, 5], [2, 5], [3, 1], [null, 5]]

  - name: min-skips-the-indexed-null
    why: The first entry of the index may be a NULL.
    sql: SELECT MIN(b) FROM t WHERE a = 2
    rows: [[5]]
    rejects:
      - [[null]]

  - name: index-join-skips-null-keys
    why: Probing with NULL does not find the NULL entries.
    sql: SELECT x.id, y.id FROM t x LEFT JOIN t y ON x.a = y.a AND x.b = y.b WHERE x.id IN (2, 3, 4)
    rows: [[2, 2], [2, 6], [3, null], [4, null]]

  - name: index-follows-writes
    why: Updated and deleted rows leave their old entries.
    setup: |
      UPDATE t SET a = 2 WHERE id = 1;
      UPDATE t SET a = 7 WHERE id = 2;
      DELETE FROM t WHERE id = 3;
    sql: SELECT id FROM t WHERE a = 2
    rows: [[1], [6]]

  - name: partial-index-lacks-rows
    why: A query that does not imply the index's condition needs the other rows too.
    setup: CREATE INDEX t_some ON t (id) WHERE b > 4;
    sql: SELECT id FROM t WHERE id > 2 AND b > 0
    rows: [[4], [5], [6]]
    rejects:
      - [[4], [6]]

  - name: partial-index-on-the-preserved-side
    why: A condition in ON does not let the preserved table be read through the index.
    setup: CREATE INDEX t_some ON t (id) WHERE b = 9;
    sql: SELECT x.id, y.id FROM t x LEFT JOIN t y ON x.b = 9 AND y.id = x.id WHERE x.id < 4
    rows: [[1, 1], [2, null], [3, null]]
    rejects:
      - [[1, 1]]

  - name: expression-index
    why: The index holds the expression's value, NULL included.
    setup: CREATE INDEX t_sum ON t ((a + b));
    sql: SELECT id FROM t WHERE a + b = 7 OR a + b IS NULL
    rows: [[2], [3], [4], [6]]

  - name: indexed-expression-of-a-padded-row
    why: The expression is computed from the padding, not read from the index.
    setup: CREATE INDEX t_b0 ON t ((COALESCE(b, 0)));
    sql: |
      SELECT x.id, COALESCE(y.b, 0) FROM t x
      LEFT JOIN t y ON COALESCE(y.b, 0) = x.id WHERE x.id < 3
    rows: [[1, 1], [2, 0]]

  - name: unique-index-refuses-a-duplicate
    why: A unique index is a constraint.
    setup: CREATE UNIQUE INDEX t_id ON t (id);
    sql: INSERT INTO t VALUES (1, 0, 0)
    error: constraint

  - name: partial-unique-index-allows-other-duplicates
    why: Values are unique only among the rows that the index covers.
    setup: CREATE UNIQUE INDEX t_one ON t (a) WHERE b = 9;
    sql: SELECT DISTINCT a FROM t
    rows: [[1], [2], [3], [null]]
    rejects:
      - [[1], [2], [2], [2], [3], [null]]
