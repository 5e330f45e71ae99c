# From a Chinese article on LEFT JOIN in HiveQL. The statements and the rows are the article's, and
# Hive 2.3.9 gives the same rows. Cases tagged `erratum` correct it.
suite: ON versus WHERE, and the order of several joins
dialect: hive
setup: |
  create table t1(id int, value int) partitioned by (ds string);
  create table t2(id int, value int) partitioned by (ds string);
  create table t3(c1 int, c2 int, c3 int);
  insert overwrite table t1 partition(ds='20220120') select '1','2022';
  insert overwrite table t1 partition(ds='20220121') select '2','2022';
  insert overwrite table t1 partition(ds='20220122') select '2','2022';
  insert overwrite table t2 partition(ds='20220120') select '1','120';
  insert overwrite table t2 partition(ds='20220121') select '1','120';
  insert into table t2 partition(ds='20220121') select '3','120';
  insert into table t3 select '1','33','33';
  insert into table t3 select '1','34','33';
  insert into table t3 select '3','33','33';
  insert into table t3 select '4','33','33';
cases:
  - name: left-join-where-on-left
    why: WHERE runs after the join and removes the left rows that fail it.
    sql: |
      SELECT *
      FROM t1
      LEFT JOIN t2
      ON t1.id = t2.id
      where t1.ds = '20220120'
    rows: [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"]]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"],
         [2, 2022, "20220121", null, null, null], [2, 2022, "20220122", null, null, null]]

  - name: left-join-on-tests-left
    why: An ON condition never removes a left row of a LEFT JOIN; the row is padded instead.
    sql: |
      SELECT *
      FROM t1
      LEFT JOIN t2
      ON t1.id = t2.id AND t1.ds = '20220120'
    rows:
      - [1, 2022, "20220120", 1, 120, "20220120"]
      - [1, 2022, "20220120", 1, 120, "20220121"]
      - [2, 2022, "20220121", null, null, null]
      - [2, 2022, "20220122", null, null, null]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"]]

  - name: left-join-on-tests-right
    why: An ON condition on the right table limits the partners, and every left row stays.
    sql: |
      SELECT *
      FROM t1
      LEFT JOIN t2
      ON t1.id = t2.id AND t2.ds = '20220120'
    rows:
      - [1, 2022, "20220120", 1, 120, "20220120"]
      - [2, 2022, "20220121", null, null, null]
      - [2, 2022, "20220122", null, null, null]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"]]

  - name: right-join-on-tests-left
    why: When ON leaves no partner at all, a RIGHT JOIN pads every right row.
    sql: |
      SELECT *
      FROM t1
      RIGHT JOIN t2
      ON t1.id = t2.id AND t1.ds = '20220121'
    rows:
      - [null, null, null, 1, 120, "20220120"]
      - [null, null, null, 1, 120, "20220121"]
      - [null, null, null, 3, 120, "20220121"]
    rejects:
      - []

  - name: right-join-on-tests-right
    why: A right row that fails its own ON condition is kept, but loses its partner.
    sql: |
      SELECT *
      FROM t1
      RIGHT JOIN t2
      ON t1.id = t2.id AND t2.ds = '20220120'
    rows:
      - [1, 2022, "20220120", 1, 120, "20220120"]
      - [null, null, null, 1, 120, "20220121"]
      - [null, null, null, 3, 120, "20220121"]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"],
         [null, null, null, 3, 120, "20220121"]]

  - name: inner-join-where-on-left
    why: WHERE filters the pairs of an inner join.
    sql: |
      SELECT *
      FROM t1
      JOIN t2
      ON t1.id = t2.id
      where t1.ds = '20220120'
    rows: [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"]]

  - name: inner-join-on-tests-left
    why: In an inner join a condition means the same in ON as in WHERE.
    sql: |
      SELECT *
      FROM t1
      JOIN t2
      ON t1.id = t2.id AND t1.ds = '20220120'
    rows: [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"]]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"],
         [2, 2022, "20220121", null, null, null], [2, 2022, "20220122", null, null, null]]

  - name: inner-join-on-tests-right
    why: An inner join preserves neither side, so ON filters the right table too.
    sql: |
      SELECT *
      FROM t1
      JOIN t2
      ON t1.id = t2.id AND t2.ds = '20220120'
    rows: [[1, 2022, "20220120", 1, 120, "20220120"]]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"]]

  - name: two-left-joins
    why: The second LEFT JOIN takes the result of the first, padded rows included.
    sql: |
      SELECT *
      FROM t1
      LEFT JOIN t2
      ON t1.id = t2.id
      LEFT JOIN t3
      ON t2.id = c1
    rows:
      - [1, 2022, "20220120", 1, 120, "20220120", 1, 33, 33]
      - [1, 2022, "20220120", 1, 120, "20220120", 1, 34, 33]
      - [1, 2022, "20220120", 1, 120, "20220121", 1, 33, 33]
      - [1, 2022, "20220120", 1, 120, "20220121", 1, 34, 33]
      - [2, 2022, "20220122", null, null, null, null, null, null]
      - [2, 2022, "20220121", null, null, null, null, null, null]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120", 1, 33, 33],
         [1, 2022, "20220120", 1, 120, "20220120", 1, 34, 33],
         [1, 2022, "20220120", 1, 120, "20220121", 1, 33, 33],
         [1, 2022, "20220120", 1, 120, "20220121", 1, 34, 33]]

  - name: inner-join-multiplies-duplicates
    why: Two rows of a key on each side give four pairs.
    sql: |
      SELECT *
      FROM t2
      JOIN t3
      ON t2.id = t3.c1
    rows:
      - [1, 120, "20220121", 1, 33, 33]
      - [1, 120, "20220120", 1, 33, 33]
      - [1, 120, "20220121", 1, 34, 33]
      - [1, 120, "20220120", 1, 34, 33]
      - [3, 120, "20220121", 3, 33, 33]

  - name: left-join-then-inner-join
    why: A later inner join on the padded side drops the padded rows.
    sql: |
      SELECT *
      FROM t1
      left join t2
      on t1.id = t2.id
      JOIN t3
      ON t2.id = t3.c1
    rows:
      - [1, 2022, "20220120", 1, 120, "20220120", 1, 33, 33]
      - [1, 2022, "20220120", 1, 120, "20220121", 1, 33, 33]
      - [1, 2022, "20220120", 1, 120, "20220120", 1, 34, 33]
      - [1, 2022, "20220120", 1, 120, "20220121", 1, 34, 33]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120", 1, 33, 33],
         [1, 2022, "20220120", 1, 120, "20220120", 1, 34, 33],
         [1, 2022, "20220120", 1, 120, "20220121", 1, 33, 33],
         [1, 2022, "20220120", 1, 120, "20220121", 1, 34, 33],
         [2, 2022, "20220121", null, null, null, null, null, null],
         [2, 2022, "20220122", null, null, null, null, null, null]]

  - name: inner-join-then-left-join
    why: The LEFT JOIN preserves every row of the inner join before it.
    sql: |
      SELECT *
      FROM t2
      JOIN t3
      ON t2.id = t3.c1
      left join t1
      on t1.id = t2.id
    rows:
      - [1, 120, "20220120", 1, 33, 33, 1, 2022, "20220120"]
      - [1, 120, "20220121", 1, 33, 33, 1, 2022, "20220120"]
      - [1, 120, "20220120", 1, 34, 33, 1, 2022, "20220120"]
      - [1, 120, "20220121", 1, 34, 33, 1, 2022, "20220120"]
      - [3, 120, "20220121", 3, 33, 33, null, null, null]
    rejects:
      - [[1, 120, "20220120", 1, 33, 33, 1, 2022, "20220120"],
         [1, 120, "20220120", 1, 34, 33, 1, 2022, "20220120"],
         [1, 120, "20220121", 1, 33, 33, 1, 2022, "20220120"],
         [1, 120, "20220121", 1, 34, 33, 1, 2022, "20220120"]]

  - name: inner-join-then-right-join
    why: The RIGHT JOIN pads the columns of both tables before it.
    sql: |
      SELECT *
      FROM t2
      JOIN t3
      ON t2.id = t3.c1
      right join t1
      on t1.id = t2.id
    rows:
      - [1, 120, "20220120", 1, 33, 33, 1, 2022, "20220120"]
      - [1, 120, "20220120", 1, 34, 33, 1, 2022, "20220120"]
      - [1, 120, "20220121", 1, 33, 33, 1, 2022, "20220120"]
      - [1, 120, "20220121", 1, 34, 33, 1, 2022, "20220120"]
      - [null, null, null, null, null, null, 2, 2022, "20220121"]
      - [null, null, null, null, null, null, 2, 2022, "20220122"]
    rejects:
      - [[1, 120, "20220120", 1, 33, 33, 1, 2022, "20220120"],
         [1, 120, "20220120", 1, 34, 33, 1, 2022, "20220120"],
         [1, 120, "20220121", 1, 33, 33, 1, 2022, "20220120"],
         [1, 120, "20220121", 1, 34, 33, 1, 2022, "20220120"]]

  - name: on-condition-on-the-preserved-side-has-an-effect
    why: >-
      The article says that it has none. It decides which rows match: id 1 loses both partners here.
    tags: [erratum]
    sql: SELECT * FROM t1 LEFT JOIN t2 ON t1.id = t2.id AND t1.ds = '20220121'
    rows:
      - [1, 2022, "20220120", null, null, null]
      - [2, 2022, "20220121", null, null, null]
      - [2, 2022, "20220122", null, null, null]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [1, 2022, "20220120", 1, 120, "20220121"],
         [2, 2022, "20220121", null, null, null], [2, 2022, "20220122", null, null, null]]

  - name: third-plan-has-its-filter-in-on
    why: >-
      The note under the third plan puts the filter in WHERE, where it would drop the padded rows.
    tags: [erratum]
    sql: SELECT * FROM t1 LEFT JOIN t2 ON t1.id = t2.id WHERE t2.ds = '20220120'
    rows: [[1, 2022, "20220120", 1, 120, "20220120"]]
    rejects:
      - [[1, 2022, "20220120", 1, 120, "20220120"], [2, 2022, "20220121", null, null, null],
         [2, 2022, "20220122", null, null, null]]

  - name: joins-associate-left-to-right
    why: Written order fixes the meaning, not the plan. Joining t2 with t3 first would keep id 2.
    tags: [erratum]
    sql: SELECT t1.id, t3.c2 FROM t1 LEFT JOIN t2 ON t1.id = t2.id JOIN t3 ON t2.id = t3.c1
    rows: [[1, 33], [1, 33], [1, 34], [1, 34]]
    rejects:
      - [[1, 33], [1, 33], [1, 34], [1, 34], [2, null], [2, null]]

  - name: printed-order-is-not-promised
    why: No query of the article has ORDER BY, so the reverse of its printed order is as good.
    tags: [erratum]
    sql: SELECT t2.ds, t3.c2 FROM t2 JOIN t3 ON t2.id = t3.c1
    rows: [["20220121", 33], ["20220120", 34], ["20220121", 34], ["20220120", 33], ["20220121", 33]]

  - name: second-load-changes-the-last-five-results
    why: The article repeats five inserts, but prints the 6, 5, 4, 5 and 6 rows of a single load.
    tags: [erratum]
    setup: |
      insert into table t2 partition(ds='20220121') select '3','120';
      insert into table t3 select '1','33','33';
      insert into table t3 select '1','34','33';
      insert into table t3 select '3','33','33';
      insert into table t3 select '4','33','33';
    sql: |
      SELECT 1 AS query, count(*) AS n
      FROM t1 LEFT JOIN t2 ON t1.id = t2.id LEFT JOIN t3 ON t2.id = c1
      UNION ALL
      SELECT 2 AS query, count(*) AS n
      FROM t2 JOIN t3 ON t2.id = t3.c1
      UNION ALL
      SELECT 3 AS query, count(*) AS n
      FROM t1 left join t2 on t1.id = t2.id JOIN t3 ON t2.id = t3.c1
      UNION ALL
      SELECT 4 AS query, count(*) AS n
      FROM t2 JOIN t3 ON t2.id = t3.c1 left join t1 on t1.id = t2.id
      UNION ALL
      SELECT 5 AS query, count(*) AS n
      FROM t2 JOIN t3 ON t2.id = t3.c1 right join t1 on t1.id = t2.id
    rows: [[1, 10], [2, 12], [3, 8], [4, 12], [5, 10]]
    rejects:
      - [[1, 6], [2, 5], [3, 4], [4, 5], [5, 6]]

  - name: insert-casts-text-to-the-column-type
    why: >-
      Hive stores the text '2022' as a number. The article's plans are from Spark, which refuses
      this.
    sql: SELECT id + value FROM t1 WHERE ds = '20220120'
    rows: [[2023]]
    rejects:
      - [["2023"]]

  - name: partition-column-comes-last
    why: A star gives the data columns, then the partition column.
    sql: SELECT * FROM t1 WHERE id = 1
    rows: [[1, 2022, "20220120"]]
    rejects:
      - [["20220120", 1, 2022]]

  - name: insert-into-appends-to-a-partition
    why: INSERT INTO keeps the row that the overwrite before it wrote.
    sql: SELECT id FROM t2 WHERE ds = '20220121'
    rows: [[1], [3]]
    rejects:
      - [[3]]

  - name: overwrite-replaces-one-partition
    why: INSERT OVERWRITE replaces the named partition and leaves the others.
    setup: insert overwrite table t2 partition(ds='20220121') select '9','900';
    sql: SELECT * FROM t2
    rows: [[1, 120, "20220120"], [9, 900, "20220121"]]
    rejects:
      - [[9, 900, "20220121"]]

  - name: full-join-keeps-both-sides
    why: A FULL JOIN pads the unmatched rows of each table.
    sql: select * from t1 full outer join t3 on t1.id=t3.c1
    rows:
      - [1, 2022, "20220120", 1, 33, 33]
      - [1, 2022, "20220120", 1, 34, 33]
      - [2, 2022, "20220121", null, null, null]
      - [2, 2022, "20220122", null, null, null]
      - [null, null, null, 3, 33, 33]
      - [null, null, null, 4, 33, 33]
    rejects:
      - [[1, 2022, "20220120", 1, 33, 33], [1, 2022, "20220120", 1, 34, 33],
         [2, 2022, "20220121", null, null, null], [2, 2022, "20220122", null, null, null]]

  - name: order-by-names-an-output-column
    why: >-
      `id` is ambiguous among the tables but not in the select list. Hive 2.3 sorts NULL first.
    sql: select t2.id from t1 left join t2 on t1.id=t2.id order by id
    rows: [[null], [null], [1], [1]]
    rejects:
      - [[1], [1], [null], [null]]

  - name: descending-order-puts-nulls-last
    why: NULL is the smallest value in Hive 2.3.
    sql: select t2.id from t1 left join t2 on t1.id=t2.id order by id desc
    rows: [[1], [1], [null], [null]]
    rejects:
      - [[null], [null], [1], [1]]
