suite: Join keys of other and of mixed types
setup: |
  CREATE TABLE small (n SMALLINT, i INTEGER);
  INSERT INTO small VALUES (1, 1), (-1, -1), (0, 0), (NULL, 2147483647);
  CREATE TABLE big (n BIGINT);
  INSERT INTO big VALUES (1), (-1), (4294967296), (4294967295), (2147483647), (65537);
  CREATE TABLE exact (d DECIMAL(6, 2), e DECIMAL(6, 1), f DOUBLE PRECISION);
  INSERT INTO exact VALUES (1.00, 1.5, 1), (1.50, 1.0, 0.5), (-1.25, -1.2, -1);
  CREATE TABLE word (id INTEGER, s VARCHAR(30), t VARCHAR(30));
  INSERT INTO word VALUES (1, 'ab', 'c'), (2, 'a', 'bc'), (3, 'AB', 'c'), (4, '', ''),
    (5, NULL, ''), (6, 'ab ', 'c'), (7, 'a long shared prefix 1', ''),
    (8, 'a long shared prefix 2', '');
cases:
  - name: integer-with-bigint
    why: >-
      Keys compare by value: 2^32 is not 0, and 2^32 - 1 is not -1.
    sql: SELECT i, big.n FROM small JOIN big ON i = big.n
    rows: [[-1, -1], [1, 1], [2147483647, 2147483647]]

  - name: smallint-with-bigint
    why: The wider key is not cut to 16 bits, so 65537 is not 1.
    sql: SELECT small.n, big.n FROM small JOIN big ON small.n = big.n
    rows: [[-1, -1], [1, 1]]
    rejects:
      - [[-1, -1], [1, 1], [1, 65537]]

  - name: zero-is-not-null
    why: A zero key does not match a NULL key.
    sql: SELECT x.i, y.i FROM small x JOIN small y ON x.n = y.n
    rows: [[-1, -1], [0, 0], [1, 1]]

  - name: null-safe-zero-is-not-null
    why: Under null-safe equality NULL matches NULL and still not zero.
    sql: SELECT x.n, y.n FROM small x JOIN small y ON x.n IS NOT DISTINCT FROM y.n
    rows: [[-1, -1], [0, 0], [1, 1], [null, null]]

  - name: integer-with-decimal
    why: 1 equals 1.00, and 1.50 is not rounded to fit.
    sql: SELECT i, d FROM small JOIN exact ON i = d
    rows: [[1, 1]]

  - name: decimals-of-different-scale
    why: 1.5 equals 1.50, and -1.2 does not equal -1.25.
    sql: SELECT x.d, y.e FROM exact x JOIN exact y ON x.d = y.e
    rows: [[1, 1], [1.5, 1.5]]

  - name: integer-with-double
    why: A whole double matches the integer, and 0.5 does not match 0.
    sql: SELECT i, f FROM small JOIN exact ON i = f
    rows: [[-1, -1.0], [1, 1.0]]

  - name: bigints-beyond-a-double
    why: Two integers that round to one double are different keys.
    setup: INSERT INTO big VALUES (9007199254740992), (9007199254740993);
    sql: SELECT COUNT(*) FROM big x JOIN big y ON x.n = y.n WHERE x.n > 5000000000
    rows: [[2]]
    rejects:
      - [[4]]

  - name: extreme-bigints
    why: The smallest and largest keys are ordinary keys.
    setup: INSERT INTO big VALUES (9223372036854775807), (-9223372036854775807 - 1);
    sql: SELECT x.n FROM big x JOIN big y ON x.n = y.n WHERE x.n < -1 OR x.n > 5000000000
    rows: [[-9223372036854775808], [9223372036854775807]]

  - name: negative-zero
    why: Minus zero equals zero, though its bits differ.
    sql: |
      SELECT COUNT(*) FROM (SELECT f * 0 AS z FROM exact) AS x
      JOIN (SELECT f * 0 AS z FROM exact) AS y ON x.z = y.z
    rows: [[9]]
    rejects:
      - [[5]]

  - name: text-is-compared-whole
    why: >-
      Case, a trailing space and a last character all make keys differ; the empty text matches
      itself.
    sql: SELECT x.id, y.id FROM word x JOIN word y ON x.s = y.s
    rows: [[1, 1], [2, 2], [3, 3], [4, 4], [6, 6], [7, 7], [8, 8]]

  - name: two-text-keys-are-not-concatenated
    why: ('ab', 'c') and ('a', 'bc') are different keys.
    sql: SELECT x.id, y.id FROM word x JOIN word y ON x.s = y.s AND x.t = y.t WHERE x.id < 3
    rows: [[1, 1], [2, 2]]
    rejects:
      - [[1, 1], [1, 2], [2, 1], [2, 2]]

  - name: empty-text-is-not-null
    why: Under null-safe equality the empty text and NULL stay apart.
    sql: |
      SELECT x.id, y.id FROM word x
      JOIN word y ON x.s IS NOT DISTINCT FROM y.s WHERE x.id IN (4, 5)
    rows: [[4, 4], [5, 5]]

  - name: one-null-safe-key-and-one-plain
    why: Each key keeps its own rule for NULL.
    sql: |
      SELECT x.id, y.id FROM word x
      JOIN word y ON x.t IS NOT DISTINCT FROM y.t AND x.s = y.s
      WHERE x.id IN (4, 5)
    rows: [[4, 4]]
    rejects:
      - [[4, 4], [5, 5]]

  - name: function-of-a-text-key
    why: The keys are compared after the function.
    sql: SELECT x.id, y.id FROM word x JOIN word y ON LOWER(x.s) = y.s WHERE y.id = 1
    rows: [[1, 1], [3, 1]]

  - name: pattern-from-the-other-table
    why: LIKE can be a join condition.
    sql: SELECT x.id, y.id FROM word x JOIN word y ON x.s LIKE y.s || '_' WHERE x.id <> 3
    rows: [[1, 2], [2, 4], [6, 1]]

  - name: date-keys
    why: Dates match by day, and a NULL date matches nothing.
    setup: |
      CREATE TABLE visit (id INTEGER, d DATE);
      INSERT INTO visit VALUES (1, '2024-02-29'), (2, '2024-02-29'), (3, '1970-01-01'), (4, NULL);
    sql: SELECT x.id, y.id FROM visit x LEFT JOIN visit y ON x.d = y.d AND x.id <> y.id
    rows: [[1, 2], [2, 1], [3, null], [4, null]]

  - name: boolean-keys
    why: A condition can be a key, and UNKNOWN matches nothing.
    sql: SELECT x.i, y.i FROM small x JOIN small y ON (x.n > 0) = (y.n < 0)
    rows: [[-1, 0], [-1, 1], [0, 0], [0, 1], [1, -1]]
