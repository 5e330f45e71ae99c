# Each case is a small form of the bug that its source describes. `rejects`, where present, holds
# what a faulty release returned.
suite: Bugs reported against DataFusion, TiDB, ClickHouse, Doris and MatrixOne
cases:
  - name: not-in-correlated-on-the-compared-column
    why: The correlation empties the subquery for 7 and NULL, and NOT IN over no rows is TRUE.
    tags: [engine-bug]
    source: https://github.com/apache/datafusion/issues/25480
    setup: |
      CREATE TABLE guest(id INTEGER);
      INSERT INTO guest VALUES (6), (7), (NULL);
      CREATE TABLE barred(id INTEGER);
      INSERT INTO barred VALUES (6), (NULL);
    sql: |
      SELECT id FROM guest
      WHERE id NOT IN (SELECT barred.id FROM barred WHERE barred.id = guest.id)
    rows: [[7], [null]]

  - name: intersect-all-takes-smaller-multiplicity
    why: INTERSECT ALL keeps a row as often as the side with fewer of it has it.
    tags: [engine-bug]
    source: https://github.com/apache/datafusion/issues/12955
    setup: |
      CREATE TABLE mine(card INTEGER);
      INSERT INTO mine VALUES (9), (9), (9), (4), (NULL), (NULL);
      CREATE TABLE yours(card INTEGER);
      INSERT INTO yours VALUES (9), (9), (4), (4), (NULL);
    sql: SELECT card FROM mine INTERSECT ALL SELECT card FROM yours
    rows: [[9], [9], [4], [null]]
    rejects:
      - [[9], [4], [null]]

  - name: range-right-join-emits-null-key-row
    why: A preserved row with a NULL key matches nothing, and so is padded.
    tags: [engine-bug]
    source: https://github.com/apache/datafusion/issues/24335
    setup: |
      CREATE TABLE low(n INTEGER);
      INSERT INTO low VALUES (2);
      CREATE TABLE high(n INTEGER);
      INSERT INTO high VALUES (NULL), (8), (1);
    sql: SELECT low.n, high.n FROM low RIGHT JOIN high ON low.n < high.n
    rows: [[2, 8], [null, null], [null, 1]]

  - name: count-star-over-left-join-counts-padded-rows
    why: COUNT(*) counts a padded row as one.
    tags: [engine-bug]
    source: https://github.com/pingcap/tidb/issues/34863
    setup: |
      CREATE TABLE author(id INTEGER);
      INSERT INTO author VALUES (7), (8), (9);
      CREATE TABLE post(author_id INTEGER);
      INSERT INTO post VALUES (7), (7);
    sql: SELECT COUNT(*) FROM author LEFT JOIN post ON author_id = id
    rows: [[4]]

  - name: correlated-count-of-no-rows-is-zero
    why: COUNT over no rows is 0, also in a correlated subquery.
    tags: [engine-bug]
    source: https://github.com/ClickHouse/ClickHouse/issues/111615
    setup: |
      CREATE TABLE pond(id INTEGER);
      INSERT INTO pond VALUES (4), (5);
      CREATE TABLE fish(pond_id INTEGER);
      INSERT INTO fish VALUES (5), (5);
    sql: SELECT id, (SELECT COUNT(*) FROM fish WHERE pond_id = pond.id) FROM pond
    rows: [[4, 0], [5, 2]]

  - name: distinct-top-n-breaks-ties-with-joined-column
    why: The second sort key comes from the joined table, so no row may be cut before the join.
    tags: [engine-bug]
    source: https://github.com/apache/doris/pull/67796
    setup: |
      CREATE TABLE entry(id INTEGER, heat INTEGER);
      INSERT INTO entry VALUES (1, 3), (2, 3), (3, 3);
      CREATE TABLE lap(entry_id INTEGER, secs INTEGER);
      INSERT INTO lap VALUES (1, 59), (2, 41), (3, 50);
    sql: |
      SELECT DISTINCT id, heat, secs FROM entry LEFT JOIN lap ON entry_id = id
      ORDER BY heat, secs LIMIT 1
    rows: [[2, 3, 41]]

  - name: full-join-using-merges-key
    why: The merged column of a FULL JOIN comes from whichever side has the row.
    tags: [engine-bug]
    source: https://github.com/matrixorigin/matrixone/issues/24247
    setup: |
      CREATE TABLE north(id INTEGER, n TEXT);
      INSERT INTO north VALUES (1, 'p'), (2, 'q');
      CREATE TABLE south(id INTEGER, s TEXT);
      INSERT INTO south VALUES (2, 'x'), (3, 'y');
    sql: SELECT id, n, s FROM north FULL JOIN south USING (id)
    rows: [[1, "p", null], [2, "q", "x"], [3, null, "y"]]
