suite: Bugs that truerows fuzz found. A second engine passes each.
cases:
  - name: exists-skips-the-only-distinct-row
    why: DISTINCT leaves one row and OFFSET skips it, so nothing exists.
    tags: [engine-bug]
    setup: |
      CREATE TABLE twins (a INT);
      INSERT INTO twins VALUES (2), (2);
    sql: SELECT 2 WHERE EXISTS (SELECT DISTINCT 1 FROM twins LIMIT 1 OFFSET 1)
    rows: []

  - name: scalar-offset-skips-a-distinct-branch
    why: The union has one row and OFFSET skips it, so the subquery is NULL.
    tags: [engine-bug]
    sql: SELECT (SELECT DISTINCT 1 UNION ALL SELECT 2 WHERE FALSE LIMIT 1 OFFSET 1)
    rows: [[null]]

  - name: using-in-a-nested-join-of-three
    why: The shared column appears once, also inside parentheses.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a INT);
      INSERT INTO num VALUES (5);
      CREATE TABLE word (u VARCHAR(5));
      INSERT INTO word VALUES ('a');
    sql: SELECT * FROM num CROSS JOIN (word CROSS JOIN num AS x JOIN word AS y USING (u))
    rows: [[5, "a", 5]]

  - name: count-distinct-of-a-null-subquery
    why: The subquery is NULL, which count leaves out.
    tags: [engine-bug]
    sql: SELECT count(DISTINCT (SELECT max(NULL)))
    rows: [[0]]

  - name: text-except-null
    why: No text equals NULL, so EXCEPT takes nothing away.
    tags: [engine-bug]
    sql: SELECT 'a%' AS s EXCEPT SELECT NULL
    rows: [["a%"]]

  - name: offset-zero-without-a-limit
    why: OFFSET 0 skips nothing, and without a LIMIT every row is kept.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a INT);
      INSERT INTO num VALUES (5);
    sql: SELECT a FROM num ORDER BY 1 OFFSET 0
    rows: [[5]]

  - name: null-passes-an-or-of-is-distinct-from
    why: NULL is distinct from 3, so the OR is TRUE.
    tags: [engine-bug]
    setup: |
      CREATE TABLE blank (a INT);
      INSERT INTO blank VALUES (NULL);
    sql: SELECT a FROM blank WHERE a = 5 OR a IS DISTINCT FROM 3
    rows: [[null]]

  - name: anti-join-on-a-null-test-and-a-range
    why: No row of the right side is NULL, so the left row has no partner.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a INT);
      INSERT INTO num VALUES (2);
    sql: SELECT num.a FROM num ANTI JOIN num AS x ON x.a IS NULL AND x.a <= num.a
    rows: [[2]]

  - name: exists-in-on-reads-both-sides
    why: Only (1, 1) is within the cap, and its b differs from 10 but not from 1.
    tags: [engine-bug]
    setup: |
      CREATE TABLE pair (a INT, b INT);
      INSERT INTO pair VALUES (10, 2), (1, 1);
      CREATE TABLE cap (c INT);
      INSERT INTO cap VALUES (5);
    sql: |
      SELECT pair.a FROM cap JOIN pair
        ON EXISTS (SELECT 1 FROM pair AS x WHERE pair.a <> x.b AND x.a <= cap.c)
    rows: [[10]]

  - name: row-against-a-row-with-a-decimal
    why: 2 is above 1.50, which decides the comparison.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a INT);
      INSERT INTO num VALUES (2);
    sql: SELECT a FROM num WHERE (a, a) <= (1.50, 3)
    rows: []

  - name: one-cube-under-two-filters
    why: Each branch has all four groups of the cube, and each group counts one row.
    tags: [engine-bug]
    setup: |
      CREATE TABLE pair (a INT, b INT);
      INSERT INTO pair VALUES (2, 2);
    sql: |
      SELECT x.m FROM pair
        JOIN (SELECT count(*) AS m, count(1) AS n FROM pair GROUP BY CUBE (b, a)) AS x ON x.n >= 1
      UNION ALL
      SELECT y.n FROM (SELECT count(*) AS m, count(1) AS n FROM pair GROUP BY CUBE (b, a)) AS y
      WHERE y.m <> 0
    rows: [[1], [1], [1], [1], [1], [1], [1], [1]]

  - name: join-with-distinct-decimals-and-a-null
    why: Each price that is not NULL finds itself among the distinct ones.
    tags: [engine-bug]
    setup: |
      CREATE TABLE item (s VARCHAR(5), price DECIMAL(12,2));
      INSERT INTO item VALUES ('ab', NULL), ('A', 0.00), ('1', 2.00), ('A', 2.00);
    sql: |
      SELECT x.price FROM (SELECT DISTINCT price FROM item) AS x JOIN item ON x.price = item.price
      WHERE item.s >= item.s
    rows: [[0.00], [2.00], [2.00]]

  - name: correlated-aggregate-in-a-union-has-a-row
    why: An aggregate of no rows gives a row, so the scalar subquery has two.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a INT);
      INSERT INTO num VALUES (1);
    sql: SELECT (SELECT 7 UNION ALL SELECT max(1) WHERE NULL = num.a) FROM num
    error: cardinality

  - name: grouped-anti-join-before-an-empty-table
    why: The join with an empty table leaves no group.
    tags: [engine-bug]
    setup: |
      CREATE TABLE no_rows (c INT);
      CREATE TABLE wide (a BIGINT, b INT, c INT, d INT);
      INSERT INTO wide VALUES (-1, 3, 3, 3);
    sql: |
      SELECT 1 FROM wide ANTI JOIN wide AS x ON wide.b = x.a JOIN no_rows ON wide.c = no_rows.c
      GROUP BY wide.d
    rows: []

  - name: in-subquery-reads-the-padded-side
    why: No row has b = 1, the only value that the subquery can give.
    tags: [engine-bug]
    setup: |
      CREATE TABLE pair (a INT, b INT);
      INSERT INTO pair VALUES (0, 3), (0, 0);
    sql: |
      SELECT 1 FROM pair LEFT JOIN pair AS x ON pair.b < pair.a AND x.a <> 0
      WHERE pair.b IN (SELECT 1 WHERE x.b <> 0)
    rows: []

  - name: self-join-of-a-union-with-a-constant-branch
    why: Both rows of the view have a = 2, and one has b = 2.
    tags: [engine-bug]
    setup: |
      CREATE TABLE pair (a INT, b INT);
      INSERT INTO pair VALUES (2, 2);
      CREATE VIEW padded AS SELECT a, b FROM pair UNION ALL SELECT 2 AS a, NULL AS b;
    sql: SELECT x.a FROM padded JOIN padded AS x ON x.b = padded.a
    rows: [[2], [2]]

  - name: constant-above-two-right-joins
    why: The outer RIGHT JOIN finds a partner, so the constant is not padded.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (b INT);
      INSERT INTO num VALUES (5);
    sql: |
      SELECT x.a
      FROM (SELECT 1 AS a FROM (SELECT 2 AS c FROM num RIGHT JOIN num AS n ON FALSE) AS s) AS x
      CROSS JOIN (SELECT b FROM num) AS y RIGHT JOIN num ON TRUE
      WHERE y.b <> 0
    rows: [[1]]

  - name: row-not-in-over-a-descending-index
    why: (1, 1) against (NULL, 1) is UNKNOWN, and only (-1, -1) differs from both rows for sure.
    tags: [engine-bug]
    setup: |
      CREATE TABLE trio (a INT, b INT, c INT);
      INSERT INTO trio VALUES (1, NULL, -1), (-1, 1, 1);
      CREATE INDEX trio_a_b ON trio (a DESC, b);
    sql: SELECT x.a FROM trio JOIN trio AS x ON (x.c, x.c) NOT IN (SELECT b, a FROM trio)
    rows: [[1], [1]]

  - name: with-ties-over-a-constant-maximum
    why: The aggregate gives one row, whatever the limit.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a INT);
      INSERT INTO num VALUES (2), (10);
    sql: SELECT max(2) AS m, 1 AS b FROM num ORDER BY 2 FETCH FIRST 5 ROWS WITH TIES
    rows: [[2, 1]]

  - name: cube-sorted-by-one-of-two-joined-keys
    why: The join makes the keys equal, but the cube pads them one at a time.
    tags: [engine-bug]
    setup: |
      CREATE TABLE num (a BIGINT);
      INSERT INTO num VALUES (10);
    sql: SELECT num.a, x.a FROM num JOIN num AS x ON num.a = x.a GROUP BY CUBE (x.a, num.a) ORDER BY 2
    rows: [[10, 10], [null, 10], [10, null], [null, null]]

  - name: rollup-pads-a-constant-key
    why: The total row has NULL for the key, although the key could be worked out before the query runs.
    tags: [engine-bug]
    setup: |
      CREATE TABLE one (a INT);
      INSERT INTO one VALUES (1);
    sql: SELECT coalesce(TRUE, NULL) <> TRUE FROM one GROUP BY ROLLUP (coalesce(TRUE, NULL))
    rows: [[false], [null]]
