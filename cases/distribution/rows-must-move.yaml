# The tables share a colocation group, but equal join keys are not on one node.
suite: Joins that cannot use the buckets
dialect: doris
include: [../tables/colocated.sql]
setup: |
  CREATE TABLE wide (k BIGINT, w INT) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 8;
  INSERT INTO wide VALUES (1, 1), (2, 2), (3, 3), (-6, 4), (4294967301, 5), (NULL, 6);
cases:
  - name: inner-int-with-bigint
    why: Equal INT and BIGINT keys must hash alike, negative ones too.
    sql: SELECT a, w FROM l JOIN wide ON l.k = wide.k
    rows: [[10, 1], [20, 2], [21, 2], [30, 3], [60, 4]]

  - name: left-int-with-bigint
    why: A key sent by its BIGINT hash would miss the INT bucket, and leave a row padded.
    sql: SELECT a, w FROM l LEFT JOIN wide ON l.k = wide.k
    rows: [[10, 1], [20, 2], [21, 2], [30, 3], [50, null], [60, 4], [70, null], [71, null]]

  - name: right-int-with-bigint
    why: 2^32 + 5 is not cut to 5 to fit the INT buckets.
    sql: SELECT a, w FROM l RIGHT JOIN wide ON l.k = wide.k
    rows: [[10, 1], [20, 2], [21, 2], [30, 3], [60, 4], [null, 5], [null, 6]]

  - name: full-int-with-bigint
    why: Keys that missed each other would give two padded rows for one pair.
    sql: SELECT a, w FROM l FULL JOIN wide ON l.k = wide.k
    rows: [[10, 1], [20, 2], [21, 2], [30, 3], [50, null], [60, 4], [70, null], [71, null],
           [null, 5], [null, 6]]

  - name: left-semi-int-with-bigint
    why: Each INT key finds its BIGINT twin.
    sql: SELECT a FROM l LEFT SEMI JOIN wide ON l.k = wide.k
    rows: [[10], [20], [21], [30], [60]]

  - name: left-anti-int-with-bigint
    why: Only keys without a BIGINT twin remain.
    sql: SELECT a FROM l LEFT ANTI JOIN wide ON l.k = wide.k
    rows: [[50], [70], [71]]

  - name: right-anti-int-with-bigint
    why: The key that no INT can equal remains.
    sql: SELECT w FROM l RIGHT ANTI JOIN wide ON l.k = wide.k
    rows: [[5], [6]]

  - name: bigint-side-stays-in-place
    why: INT keys must be widened before they are sent to BIGINT buckets.
    sql: SELECT w, b FROM wide JOIN r ON wide.k = r.k
    rows: [[1, 10], [2, 21], [2, 22], [4, 5]]

  - name: inner-off-the-bucket-key
    why: Sharing a group does not help a join on other columns.
    sql: SELECT l.k, r.k FROM l JOIN r ON a = b
    rows: [[1, 1], [2, 2], [3, 4], [5, 7], [null, null]]
    rejects:
      - [[1, 1], [2, 2], [null, null]]

  - name: left-off-the-bucket-key
    why: Joining in place would pad rows whose partner is on another node.
    sql: SELECT l.k, r.k FROM l LEFT JOIN r ON a = b
    rows: [[-6, null], [1, 1], [2, 2], [2, null], [3, 4], [5, 7], [null, null], [null, null]]
    rejects:
      - [[-6, null], [1, 1], [2, 2], [2, null], [3, null], [5, null], [null, null], [null, null]]

  - name: right-off-the-bucket-key
    why: Right rows meet their partners only after both sides have moved.
    sql: SELECT l.k, r.k FROM l RIGHT JOIN r ON a = b
    rows: [[1, 1], [2, 2], [3, 4], [5, 7], [null, -6], [null, 2], [null, null]]
    rejects:
      - [[1, 1], [2, 2], [null, -6], [null, 2], [null, 4], [null, 7], [null, null]]

  - name: full-off-the-bucket-key
    why: Pairs from different buckets are still one row.
    sql: SELECT l.k, r.k FROM l FULL JOIN r ON a = b
    rows: [[-6, null], [1, 1], [2, 2], [2, null], [3, 4], [5, 7], [null, -6], [null, 2],
           [null, null], [null, null]]
    rejects:
      - [[-6, null], [1, 1], [2, 2], [2, null], [3, null], [5, null], [null, -6], [null, 2],
         [null, 4], [null, 7], [null, null], [null, null]]

  - name: left-semi-off-the-bucket-key
    why: A partner on another node counts.
    sql: SELECT l.k FROM l LEFT SEMI JOIN r ON a = b
    rows: [[1], [2], [3], [5], [null]]
    rejects:
      - [[1], [2], [null]]

  - name: left-anti-off-the-bucket-key
    why: A partner on another node removes the row.
    sql: SELECT l.k FROM l LEFT ANTI JOIN r ON a = b
    rows: [[-6], [2], [null]]
    rejects:
      - [[-6], [2], [3], [5], [null]]

  - name: bucket-key-with-another-column
    why: Only the left side is placed by its join key.
    sql: SELECT a, hot.k FROM l JOIN hot ON l.k = c
    rows: [[10, 2], [10, 2], [10, 2], [20, 2], [20, 2], [21, 2], [21, 2], [30, 2]]

  - name: expression-over-the-bucket-key
    why: k + 1 is in another bucket than k.
    sql: SELECT a, b FROM l JOIN r ON l.k + 1 = r.k
    rows: [[10, 21], [10, 22], [30, 30]]

  - name: bucket-key-under-or
    why: An equality under OR places nothing.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k OR a = b
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, 30], [50, 50], [60, 5], [70, 70]]

  - name: full-join-without-a-key
    why: With no equality, a row is unmatched only if it is so everywhere.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k > r.k + 9
    rows: [[10, null], [20, null], [21, null], [30, null], [50, 5], [60, null], [70, null],
           [71, null], [null, 10], [null, 21], [null, 22], [null, 30], [null, 50], [null, 70]]

  - name: other-bucket-count
    why: The same key lies in different buckets when the counts differ.
    setup: |
      CREATE TABLE three (k INT) DUPLICATE KEY(k) DISTRIBUTED BY HASH(k) BUCKETS 3;
      INSERT INTO three VALUES (1), (2), (3), (5), (-6);
    sql: SELECT a FROM l JOIN three ON l.k = three.k
    rows: [[10], [20], [21], [30], [50], [60]]

  - name: part-of-a-two-column-bucket-key
    why: Rows bucketed on two columns are not placed by one of them.
    setup: |
      CREATE TABLE pair (k INT, j INT) DUPLICATE KEY(k, j)
      DISTRIBUTED BY HASH(k, j) BUCKETS 8 PROPERTIES ("colocate_with" = "by_both");
      INSERT INTO pair VALUES (1, 2), (2, 1), (1, 3), (3, 1), (1, 4);
    sql: SELECT x.k, COUNT(*) FROM pair x JOIN pair y ON x.k = y.k GROUP BY x.k
    rows: [[1, 9], [2, 1], [3, 1]]

  - name: crossed-bucket-columns
    why: The bucket columns must pair up in their own order.
    setup: |
      CREATE TABLE pair (k INT, j INT) DUPLICATE KEY(k, j)
      DISTRIBUTED BY HASH(k, j) BUCKETS 8 PROPERTIES ("colocate_with" = "by_both");
      INSERT INTO pair VALUES (1, 2), (2, 1), (1, 3), (3, 1), (1, 4);
    sql: SELECT x.k, x.j FROM pair x JOIN pair y ON x.k = y.j AND x.j = y.k
    rows: [[1, 2], [1, 3], [2, 1], [3, 1]]

  - name: not-in-with-a-null-on-another-node
    why: Every node must learn of the one NULL in r.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM r)
    rows: []
    rejects:
      - [[30], [50]]

  - name: not-in-with-empty-nodes
    why: A node with no rows of hot must not take the set for empty and keep its NULL keys.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM hot)
    rows: [[10], [30], [50], [60]]
    rejects:
      - [[10], [30], [50], [60], [70], [71]]

  - name: not-in-an-empty-table
    why: Only a set that is empty on every node lets the NULL keys pass.
    sql: SELECT a FROM l WHERE k NOT IN (SELECT k FROM no_rows)
    rows: [[10], [20], [21], [30], [50], [60], [70], [71]]

  - name: in-as-a-value
    why: A key with no match is UNKNOWN because of a NULL that lies elsewhere.
    sql: SELECT a FROM l WHERE (k IN (SELECT k FROM r)) IS NULL
    rows: [[30], [50], [70], [71]]
    rejects:
      - [[70], [71]]

  - name: limit-below-the-join
    why: The subquery's two rows are chosen across all nodes.
    sql: SELECT s.a, b FROM (SELECT * FROM l ORDER BY a LIMIT 2) s JOIN r ON s.k = r.k
    rows: [[10, 10], [20, 21], [20, 22]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5]]

  - name: except-across-nodes
    why: Equal values from different buckets cancel.
    sql: SELECT a FROM l EXCEPT SELECT b FROM r
    rows: [[20], [60], [71]]
