# Planners reason from constraints. These cases check where that reasoning must stop.
suite: Keys and NOT NULL
setup: |
  CREATE TABLE parent (id INTEGER PRIMARY KEY, code INTEGER UNIQUE, n INTEGER NOT NULL);
  INSERT INTO parent VALUES (1, 10, 5), (2, NULL, 5), (3, NULL, 6);
  CREATE TABLE child (id INTEGER PRIMARY KEY, parent_id INTEGER NOT NULL);
  INSERT INTO child VALUES (1, 1), (2, 1), (3, 9);
cases:
  - name: duplicate-primary-key
    why: A key value may be stored once.
    sql: INSERT INTO parent VALUES (1, 11, 5)
    error: constraint

  - name: duplicate-within-one-insert
    why: New rows are checked against each other too.
    sql: INSERT INTO parent VALUES (4, 40, 5), (5, 40, 5)
    error: constraint

  - name: null-in-a-not-null-column
    why: NOT NULL refuses the row.
    sql: INSERT INTO parent VALUES (4, 40, NULL)
    error: constraint

  - name: update-into-a-duplicate
    why: Constraints hold for UPDATE as well.
    sql: UPDATE parent SET code = 10 WHERE id = 2
    error: constraint

  - name: deleted-key-is-free
    why: A key can be used again after its row is gone.
    setup: |
      DELETE FROM parent WHERE id = 1;
      INSERT INTO parent VALUES (1, 10, 7);
    sql: SELECT n FROM parent WHERE code = 10
    rows: [[7]]

  - name: composite-key-allows-equal-parts
    why: Only the combination is unique, so DISTINCT on a part still has work to do.
    setup: |
      CREATE TABLE pair (a INTEGER, b INTEGER, PRIMARY KEY (a, b));
      INSERT INTO pair VALUES (1, 1), (1, 2), (2, 1);
    sql: SELECT DISTINCT a FROM pair
    rows: [[1], [2]]
    rejects:
      - [[1], [1], [2]]

  - name: unique-column-has-many-nulls
    why: DISTINCT cannot be skipped on a nullable unique column.
    sql: SELECT DISTINCT code FROM parent
    rows: [[10], [null]]
    rejects:
      - [[10], [null], [null]]

  - name: group-by-a-unique-column
    why: Its NULLs make a group of more than one row.
    sql: SELECT code, COUNT(*) FROM parent GROUP BY code
    rows: [[10, 1], [null, 2]]
    rejects:
      - [[10, 1], [null, 1], [null, 1]]

  - name: order-after-a-unique-column
    why: The second key still orders the NULLs.
    sql: SELECT id FROM parent ORDER BY code, id DESC
    rows: [[1], [3], [2]]
    rejects:
      - [[1], [2], [3]]

  - name: null-safe-join-on-a-unique-column
    why: A NULL can have several partners.
    sql: SELECT x.id FROM parent x LEFT JOIN parent y ON x.code IS NOT DISTINCT FROM y.code
    rows: [[1], [2], [2], [3], [3]]
    rejects:
      - [[1], [2], [3]]

  - name: not-null-column-can-be-padded
    why: IS NULL is not always false above an outer join.
    sql: SELECT child.id FROM child LEFT JOIN parent ON parent_id = parent.id WHERE n IS NULL
    rows: [[3]]
    rejects:
      - []

  - name: count-of-a-padded-key
    why: COUNT of a primary key is not COUNT(*) above an outer join.
    sql: SELECT COUNT(parent.id), COUNT(*) FROM child LEFT JOIN parent ON parent_id = parent.id
    rows: [[2, 3]]
    rejects:
      - [[3, 3]]

  - name: padded-key-in-not-in
    why: A primary key from the padded side can put a NULL in the set.
    sql: |
      SELECT id FROM parent
      WHERE id NOT IN (SELECT p.id FROM child LEFT JOIN parent p ON parent_id = p.id)
    rows: []
    rejects:
      - [[2], [3]]

  - name: join-repeats-a-primary-key
    why: A key is no longer unique after a join.
    sql: SELECT DISTINCT parent.id FROM parent JOIN child ON parent_id = parent.id
    rows: [[1]]
    rejects:
      - [[1], [1]]

  - name: unused-inner-join-on-a-key-still-filters
    why: Without a foreign key, the partner may be missing.
    sql: SELECT child.id FROM child JOIN parent ON parent_id = parent.id
    rows: [[1], [2]]
    rejects:
      - [[1], [2], [3]]

  - name: max-of-a-not-null-column-can-be-null
    why: An aggregate over no rows is NULL whatever the column allows.
    sql: SELECT MAX(n) IS NULL FROM parent WHERE id > 9
    rows: [[true]]
    rejects:
      - [[false]]
