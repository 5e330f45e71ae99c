# From a Chinese article on broadcast, shuffle, bucket shuffle and colocate joins. It defines tbl1
# and tbl2 and prints no data. The other tables and all rows are made up; the results follow from
# Doris's documented rules, and were not run on Doris.
suite: Join strategies in Doris
dialect: doris
setup: |
  CREATE TABLE  tbl2  (
      `k1` datetime NOT NULL COMMENT "k1",
      `k2` int(11) NOT NULL COMMENT "k2",
      `v1` double SUM NOT NULL COMMENT "v1"
  ) ENGINE=OLAP
  AGGREGATE KEY(`k1`, `k2`)
  DISTRIBUTED BY HASH(`k2`) BUCKETS 8
  PROPERTIES (
      "colocate_with" = "group1"
  );
  CREATE TABLE IF NOT EXISTS tbl1  (
      `k1` date NOT NULL COMMENT "k1",
      `k2` int(11) NOT NULL COMMENT "k2",
      `v1` int(11) SUM NOT NULL COMMENT "v1"
  ) ENGINE=OLAP
  AGGREGATE KEY(`k1`, `k2`)
  PARTITION BY RANGE(`k1`)
  (
      PARTITION p1 VALUES LESS THAN ('2023-02-28'),
      PARTITION p2 VALUES LESS THAN ('2023-03-31')
  )
  DISTRIBUTED BY HASH(`k2`) BUCKETS 8
  PROPERTIES (
      "colocate_with" = "group1"
  );
  INSERT INTO tbl1 VALUES ('2023-02-27', 1, 10), ('2023-02-28', 1, 20), ('2023-03-30', 2, 30);
  INSERT INTO tbl1 VALUES ('2023-02-27', 1, 5);
  INSERT INTO tbl2 VALUES ('2023-02-27 00:00:00', 1, 0.5), ('2023-02-27 00:00:00', 1, 0.25),
    ('2023-03-01 12:00:00', 3, 2);
  CREATE TABLE table12 (user_id int, cost int) DISTRIBUTED BY HASH(user_id) BUCKETS 4;
  INSERT INTO table12 VALUES (10000, 20), (10000, 15), (10001, 7), (NULL, 3);
  CREATE TABLE table11 (user_id int, city varchar(10)) DISTRIBUTED BY HASH(user_id) BUCKETS 4;
  INSERT INTO table11 VALUES (10000, 'Xian'), (10000, 'Wuhan'), (10002, 'Dali'), (NULL, 'Lhasa');
  CREATE TABLE no_rows (user_id int) DISTRIBUTED BY HASH(user_id) BUCKETS 4;
cases:
  - name: join-without-a-condition
    why: >-
      The example is a cross join and user_id is only a filter: the sum of 35 counts four times.
    tags: [erratum]
    sql: select sum(table12.cost) from table12 join table11 where table12.user_id = 10000
    rows: [[140]]
    rejects:
      - [[35]]
      - [[70]]

  - name: broadcast-hint
    why: A hint chooses how rows travel and leaves the answer alone.
    sql: |
      select sum(table12.cost) from table12 join [broadcast] table11
      where table12.user_id = 10000
    rows: [[140]]

  - name: shuffle-hint-without-a-key
    why: With no equality to shuffle on, the hint is accepted and ignored.
    tags: [erratum]
    sql: select sum(table12.cost) from table12 join [shuffle] table11 where table12.user_id = 10000
    rows: [[140]]
    rejects:
      - [[70]]

  - name: join-without-a-condition-on-an-empty-table
    why: An empty side leaves no pairs, and the sum of no rows is NULL.
    sql: select sum(table12.cost) from table12 join no_rows where table12.user_id = 10000
    rows: [[null]]
    rejects:
      - [[0]]
      - [[35]]

  - name: broadcast-join-on-a-key
    why: Every node gets the right table, and each pair is still found once.
    sql: |
      select a.user_id, a.cost, b.city from table12 a
      join [broadcast] table11 b on a.user_id = b.user_id
    rows: [[10000, 20, "Xian"], [10000, 20, "Wuhan"], [10000, 15, "Xian"], [10000, 15, "Wuhan"]]

  - name: shuffle-join-on-a-key
    why: NULL keys are sent to one node, and still do not match there.
    sql: |
      select a.user_id, a.cost, b.city from table12 a
      join [shuffle] table11 b on a.user_id = b.user_id
    rows: [[10000, 20, "Xian"], [10000, 20, "Wuhan"], [10000, 15, "Xian"], [10000, 15, "Wuhan"]]
    rejects:
      - [[10000, 20, "Xian"], [10000, 20, "Wuhan"], [10000, 15, "Xian"], [10000, 15, "Wuhan"],
         [null, 3, "Lhasa"]]

  - name: broadcast-hint-on-a-full-join
    why: >-
      Broadcast is not always possible: each node would report Dali as unmatched. The hint is
      ignored.
    tags: [erratum]
    sql: |
      select a.user_id, a.cost, b.city from table12 a
      full join [broadcast] table11 b on a.user_id = b.user_id
    rows: [[10000, 20, "Xian"], [10000, 20, "Wuhan"], [10000, 15, "Xian"], [10000, 15, "Wuhan"],
           [10001, 7, null], [null, 3, null], [null, null, "Dali"], [null, null, "Lhasa"]]

  - name: bucket-shuffle-join
    why: >-
      The setting is on by default and only permits the strategy, which keeps the bucketed side in
      place.
    tags: [erratum]
    setup: set enable_bucket_shuffle_join = true;
    sql: |
      select a.user_id, a.cost, b.city from table12 a
      left join table11 b on a.user_id = b.user_id
    rows: [[10000, 20, "Xian"], [10000, 20, "Wuhan"], [10000, 15, "Xian"], [10000, 15, "Wuhan"],
           [10001, 7, null], [null, 3, null]]

  - name: bucket-shuffle-switched-off
    why: Forbidding a strategy does not change the rows.
    setup: set enable_bucket_shuffle_join = false;
    sql: |
      select a.user_id, a.cost, b.city from table12 a
      left join table11 b on a.user_id = b.user_id
    rows: [[10000, 20, "Xian"], [10000, 20, "Wuhan"], [10000, 15, "Xian"], [10000, 15, "Wuhan"],
           [10001, 7, null], [null, 3, null]]

  - name: unknown-hint
    why: Only broadcast and shuffle can be asked for.
    sql: |
      select a.user_id, a.cost, b.city from table12 a
      join [colocate] table11 b on a.user_id = b.user_id
    error: syntax

  - name: aggregate-key-merges-across-loads
    why: Rows with equal keys become one, and the SUM column adds up.
    sql: select * from tbl1
    rows: [["2023-02-27", 1, 15], ["2023-02-28", 1, 20], ["2023-03-30", 2, 30]]
    rejects:
      - [["2023-02-27", 1, 10], ["2023-02-27", 1, 5], ["2023-02-28", 1, 20], ["2023-03-30", 2, 30]]

  - name: aggregate-key-merges-within-a-load
    why: Equal keys in one INSERT merge as well.
    sql: select k2, v1 from tbl2
    rows: [[1, 0.75], [3, 2]]

  - name: filter-sees-merged-values
    why: The 10 and the 5 that were loaded no longer exist.
    sql: select k2, v1 from tbl1 where v1 <= 15
    rows: [[1, 15]]
    rejects:
      - [[1, 10], [1, 5]]

  - name: colocate-join
    why: Equal values of k2 share a bucket, and the join sees the merged rows.
    sql: select tbl1.k1, tbl1.v1, tbl2.v1 from tbl1 join tbl2 on tbl1.k2 = tbl2.k2
    rows: [["2023-02-27", 15, 0.75], ["2023-02-28", 20, 0.75]]

  - name: colocation-is-no-precomputation
    why: >-
      Only placement is fixed in advance: a row loaded later joins like any other.
    tags: [erratum]
    setup: INSERT INTO tbl2 VALUES ('2023-03-02 08:00:00', 2, 4);
    sql: select tbl1.v1, tbl2.v1 from tbl1 full join tbl2 on tbl1.k2 = tbl2.k2
    rows: [[15, 0.75], [20, 0.75], [30, 4], [null, 2]]

  - name: only-the-bucket-column-must-agree
    why: k1 is a date in one table and a time in the other, and a date equals its midnight.
    tags: [erratum]
    sql: select tbl1.v1, tbl2.v1 from tbl1 join tbl2 on tbl1.k1 = tbl2.k1
    rows: [[15, 0.75]]

  - name: february-28-is-in-the-second-partition
    why: A bound is exclusive, so pruning must look for this day in p2.
    tags: [erratum]
    sql: select v1 from tbl1 where k1 = '2023-02-28'
    rows: [[20]]
    rejects:
      - []

  - name: march-31-fits-no-partition
    why: The last bound is exclusive too.
    tags: [erratum]
    sql: INSERT INTO tbl1 VALUES ('2023-03-31', 1, 1)
    error: no-partition-for-row

  - name: if-not-exists-keeps-the-table
    why: Repeating the definition neither fails nor empties the table.
    setup: CREATE TABLE IF NOT EXISTS tbl1 (k2 int) DISTRIBUTED BY HASH(k2) BUCKETS 8;
    sql: select count(*) from tbl1
    rows: [[3]]

  - name: group-needs-one-bucket-count
    why: With another count, equal keys would land in different buckets.
    sql: |
      CREATE TABLE tbl3 (k2 int NOT NULL, v1 int) DUPLICATE KEY(k2)
      DISTRIBUTED BY HASH(k2) BUCKETS 4 PROPERTIES ("colocate_with" = "group1")
    error: colocate-mismatch

  - name: group-needs-one-bucket-column-type
    why: An INT and a BIGINT of equal value hash differently.
    sql: |
      CREATE TABLE tbl3 (k2 bigint NOT NULL, v1 int) DUPLICATE KEY(k2)
      DISTRIBUTED BY HASH(k2) BUCKETS 8 PROPERTIES ("colocate_with" = "group1")
    error: colocate-mismatch

  - name: group-needs-as-many-bucket-columns
    why: Buckets on two columns do not line up with buckets on one.
    sql: |
      CREATE TABLE tbl3 (k1 int NOT NULL, k2 int NOT NULL, v1 int) DUPLICATE KEY(k1, k2)
      DISTRIBUTED BY HASH(k1, k2) BUCKETS 8 PROPERTIES ("colocate_with" = "group1")
    error: colocate-mismatch

  - name: group-needs-as-many-replicas
    why: The article's tables have the default of three replicas.
    tags: [erratum]
    sql: |
      CREATE TABLE tbl3 (k2 int NOT NULL, v1 int) DUPLICATE KEY(k2)
      DISTRIBUTED BY HASH(k2) BUCKETS 8 PROPERTIES ("colocate_with" = "group1",
        "replication_num" = "1")
    error: colocate-mismatch

  - name: group-allows-another-column-name
    why: Bucket columns pair by position and type.
    setup: |
      CREATE TABLE tbl3 (id int NOT NULL, v1 int) DUPLICATE KEY(id)
        DISTRIBUTED BY HASH(id) BUCKETS 8 PROPERTIES ("colocate_with" = "group1");
      INSERT INTO tbl3 VALUES (2, 7), (4, 8);
    sql: select tbl1.v1, tbl3.v1 from tbl1 join tbl3 on tbl1.k2 = tbl3.id
    rows: [[30, 7]]
