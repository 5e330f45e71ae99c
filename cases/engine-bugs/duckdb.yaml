# Each case is a small form of the bug that its source describes. `rejects`, where present, holds
# what a faulty release returned.
suite: Bugs reported against DuckDB
cases:
  - name: not-exists-inequality-keeps-null-outer-row
    why: The subquery is empty for a NULL weight, so NOT EXISTS keeps that row.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/16803
    setup: |
      CREATE TABLE crate(weight INTEGER);
      INSERT INTO crate VALUES (4), (NULL), (9);
      CREATE TABLE quota(cap INTEGER);
      INSERT INTO quota VALUES (4);
    sql: |
      SELECT weight FROM crate
      WHERE NOT EXISTS (SELECT 1 FROM quota WHERE quota.cap <> crate.weight)
    rows: [[4], [null]]
    rejects:
      - [[4]]

  - name: not-exists-is-distinct-from-sees-null
    why: IS DISTINCT FROM is TRUE for NULL against 6, where <> would be UNKNOWN.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/19680
    setup: |
      CREATE TABLE probe(mark INTEGER);
      INSERT INTO probe VALUES (6), (NULL), (8);
      CREATE TABLE known(mark INTEGER);
      INSERT INTO known VALUES (6);
    sql: |
      SELECT mark FROM probe
      WHERE NOT EXISTS (SELECT 1 FROM known WHERE probe.mark IS DISTINCT FROM known.mark)
    rows: [[6]]
    rejects:
      - [[6], [null]]

  - name: row-not-in-decided-by-non-null-field
    why: One field that differs makes two rows unequal, even if another field is NULL.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/22418
    setup: |
      CREATE TABLE seat(aisle INTEGER, place INTEGER);
      INSERT INTO seat VALUES (3, 30), (5, 50), (7, 70);
      CREATE TABLE taken(aisle INTEGER, place INTEGER);
      INSERT INTO taken VALUES (3, 30), (NULL, 70);
    sql: SELECT aisle, place FROM seat WHERE (aisle, place) NOT IN (SELECT aisle, place FROM taken)
    rows: [[5, 50]]
    rejects:
      - []

  - name: correlated-in-over-empty-set-is-false
    why: IN over no rows is FALSE, whatever NULLs the table holds for other outer rows.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/pull/15275
    setup: |
      CREATE TABLE ask(n INTEGER);
      INSERT INTO ask VALUES (2), (6);
      CREATE TABLE blank(n INTEGER);
      INSERT INTO blank VALUES (NULL);
    sql: |
      SELECT ask.n, CASE WHEN (ask.n IN
        (SELECT blank.n FROM blank WHERE ask.n = 6)) IS NULL THEN 1 ELSE 0 END
      FROM ask
    rows: [[2, 0], [6, 1]]
    rejects:
      - [[2, 1], [6, 1]]

  - name: equi-join-with-is-distinct-from-residual
    why: A null-safe condition beside the join key is checked on each pair.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/8328
    setup: |
      CREATE TABLE sock(drawer INTEGER, hue TEXT);
      INSERT INTO sock VALUES (2, 'red'), (2, 'red'), (2, 'tan');
    sql: |
      SELECT p.hue, q.hue FROM sock p
      JOIN sock q ON p.drawer = q.drawer AND p.hue IS DISTINCT FROM q.hue
    rows: [["red", "tan"], ["red", "tan"], ["tan", "red"], ["tan", "red"]]
    rejects:
      - [["red", "red"], ["red", "red"], ["tan", "tan"], ["red", "red"], ["red", "red"]]

  - name: contradictory-transitive-range-is-empty
    why: Conditions that contradict each other select no row; none of them may be dropped.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/pull/15958
    setup: |
      CREATE TABLE band(lo INTEGER, hi INTEGER);
      INSERT INTO band VALUES (5, 2), (7, 9), (1, 3);
    sql: SELECT lo, hi FROM band WHERE lo >= 4 AND lo <= hi AND hi <= 3
    rows: []
    rejects:
      - [[1, 3]]

  - name: filtered-union-still-deduplicates
    why: UNION removes duplicates even when a filter leaves one branch empty.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/11163
    setup: |
      CREATE TABLE vote(choice INTEGER);
      INSERT INTO vote VALUES (4), (4), (6);
    sql: SELECT choice FROM (SELECT choice FROM vote UNION SELECT 9) AS u WHERE choice = 4
    rows: [[4]]
    rejects:
      - [[4], [4]]

  - name: except-all-subtracts-multiplicities
    why: EXCEPT ALL removes one left row for each equal right row.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/pull/9636
    setup: |
      CREATE TABLE stock(sku INTEGER);
      INSERT INTO stock VALUES (3), (3), (3), (5), (NULL), (NULL);
      CREATE TABLE sold(sku INTEGER);
      INSERT INTO sold VALUES (3), (NULL);
    sql: SELECT sku FROM stock EXCEPT ALL SELECT sku FROM sold
    rows: [[3], [3], [5], [null]]
    rejects:
      - [[5]]

  - name: rollup-over-equal-join-keys
    why: Columns that the join makes equal are still two levels of a ROLLUP.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/17175
    setup: |
      CREATE TABLE sale(shop INTEGER);
      INSERT INTO sale VALUES (4);
      CREATE TABLE site(id INTEGER);
      INSERT INTO site VALUES (4);
    sql: SELECT shop, id, COUNT(*) FROM sale JOIN site ON shop = id GROUP BY ROLLUP (shop, id)
    rows: [[4, 4, 1], [4, null, 1], [null, null, 1]]
    rejects:
      - [[null, null, 1], [4, 4, 1], [4, 4, 1]]

  - name: offset-from-scalar-subquery
    why: An OFFSET that is a subquery skips rows like any other.
    tags: [engine-bug]
    source: https://github.com/duckdb/duckdb/issues/8412
    setup: |
      CREATE TABLE page(n INTEGER);
      INSERT INTO page VALUES (1), (2), (3), (4);
    sql: SELECT n FROM page ORDER BY n OFFSET (SELECT 3)
    rows: [[4]]
    rejects:
      - [[1], [2], [3], [4]]
