# From a Chinese article that compares the two in Hive. It prints the table and breaks off before
# any result, so the definition of the table is inferred and the rows are those of Hive 2.3.9.
suite: ORDER BY and SORT BY with LIMIT
dialect: hive
setup: |
  create table score(s_id string, c_id string, s_score int) partitioned by (month string);
  insert into table score partition(month='201806') values
    ('06','04',80),('06','05',80),('06','06',80),('04','05',80),
    ('06','03',34),('07','02',89),('07','03',98);
cases:
  - name: the-printed-table
    why: The ids are text, so they keep their leading zeros.
    sql: select * from score
    rows:
      - ["06", "04", 80, "201806"]
      - ["06", "05", 80, "201806"]
      - ["06", "06", 80, "201806"]
      - ["04", "05", 80, "201806"]
      - ["06", "03", 34, "201806"]
      - ["07", "02", 89, "201806"]
      - ["07", "03", 98, "201806"]

  - name: order-by-limit-cuts-a-tie
    why: The 04 row comes first, then any three of the four 06 rows, in any order.
    tags: [ties]
    sql: select * from score order by s_id limit 4
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "04", 80, "201806"]
      - ["06", "06", 80, "201806"]
      - ["06", "03", 34, "201806"]
    rejects:
      - [["04", "05", 80, "201806"], ["06", "04", 80, "201806"], ["06", "05", 80, "201806"],
         ["07", "02", 89, "201806"]]
      - [["06", "04", 80, "201806"], ["04", "05", 80, "201806"], ["06", "05", 80, "201806"],
         ["06", "06", 80, "201806"]]
      - [["06", "04", 80, "201806"], ["06", "05", 80, "201806"], ["06", "06", 80, "201806"],
         ["06", "03", 34, "201806"]]
      - [["04", "05", 80, "201806"], ["06", "04", 80, "201806"], ["06", "04", 80, "201806"],
         ["06", "05", 80, "201806"]]
      - [["04", "05", 80, "201806"], ["06", "04", 80, "201806"], ["06", "05", 80, "201806"]]

  - name: another-choice-among-the-tied-rows
    why: >-
      The article implies one answer. Taking the tied rows in table order is as right as Hive's
      choice.
    tags: [erratum, ties]
    sql: select * from score order by s_id limit 4
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "04", 80, "201806"]
      - ["06", "05", 80, "201806"]
      - ["06", "06", 80, "201806"]

  - name: another-order-among-the-tied-rows
    why: The chosen rows may also come in any order.
    tags: [erratum, ties]
    sql: select * from score order by s_id limit 4
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "03", 34, "201806"]
      - ["06", "06", 80, "201806"]
      - ["06", "05", 80, "201806"]

  - name: order-by-ignores-the-reducer-count
    why: ORDER BY sorts in one reducer, however many the job may use.
    tags: [ties]
    setup: set mapreduce.job.reduces=3;
    sql: select * from score order by s_id limit 4
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "04", 80, "201806"]
      - ["06", "06", 80, "201806"]
      - ["06", "03", 34, "201806"]
    rejects:
      - [["06", "04", 80, "201806"], ["06", "03", 34, "201806"], ["07", "02", 89, "201806"],
         ["07", "03", 98, "201806"]]

  - name: a-second-key-settles-the-tie
    why: With a unique sort key only one result is left.
    sql: select * from score order by s_id, c_id limit 4
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "03", 34, "201806"]
      - ["06", "04", 80, "201806"]
      - ["06", "05", 80, "201806"]
    rejects:
      - [["04", "05", 80, "201806"], ["06", "04", 80, "201806"], ["06", "05", 80, "201806"],
         ["06", "06", 80, "201806"]]

  - name: limit-may-prune-early-but-only-after-sorting
    why: Mappers may keep their own top rows, but never just the first rows that they read.
    tags: [erratum]
    sql: select s_score from score order by s_score desc limit 2
    rows: [[98], [89]]
    rejects:
      - [[80], [80]]

  - name: the-table-has-seven-rows
    why: The four rows in the printed plan are an estimate.
    tags: [erratum]
    sql: select count(*) from score
    rows: [[7]]
    rejects:
      - [[4]]

  - name: offset-starts-inside-the-tie
    why: Skipping four rows leaves any one 06 row, then any one 07 row.
    tags: [ties]
    sql: select * from score order by s_id limit 2 offset 4
    rows: [["06", "04", 80, "201806"], ["07", "03", 98, "201806"]]
    rejects:
      - [["07", "02", 89, "201806"], ["07", "03", 98, "201806"]]

  - name: sort-by-sorts-each-reducer
    why: >-
      Rows reach reducers whatever their key, so 06 may be in all three runs. A fourth run is wrong.
    tags: [erratum]
    setup: set mapreduce.job.reduces=3;
    sql: select * from score sort by s_id
    rows:
      - ["06", "03", 34, "201806"]
      - ["07", "03", 98, "201806"]
      - ["07", "02", 89, "201806"]
      - ["06", "04", 80, "201806"]
      - ["04", "05", 80, "201806"]
      - ["06", "06", 80, "201806"]
      - ["06", "05", 80, "201806"]
    rejects:
      - [["07", "02", 89, "201806"], ["06", "04", 80, "201806"], ["07", "03", 98, "201806"],
         ["06", "05", 80, "201806"], ["06", "06", 80, "201806"], ["04", "05", 80, "201806"],
         ["06", "03", 34, "201806"]]

  - name: sort-by-with-one-reducer-is-a-total-order
    why: One reducer gives one sorted run.
    setup: set mapreduce.job.reduces=1;
    sql: select * from score sort by s_id
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "04", 80, "201806"]
      - ["06", "05", 80, "201806"]
      - ["06", "06", 80, "201806"]
      - ["06", "03", 34, "201806"]
      - ["07", "02", 89, "201806"]
      - ["07", "03", 98, "201806"]
    rejects:
      - [["06", "03", 34, "201806"], ["07", "03", 98, "201806"], ["07", "02", 89, "201806"],
         ["06", "04", 80, "201806"], ["04", "05", 80, "201806"], ["06", "06", 80, "201806"],
         ["06", "05", 80, "201806"]]

  - name: sort-by-limit-is-the-global-top
    why: A second stage sorts and limits what the reducers kept, so the result is that of ORDER BY.
    tags: [erratum, ties]
    setup: set mapreduce.job.reduces=3;
    sql: select * from score sort by s_id limit 4
    rows:
      - ["04", "05", 80, "201806"]
      - ["06", "06", 80, "201806"]
      - ["06", "03", 34, "201806"]
      - ["06", "04", 80, "201806"]
    rejects:
      - [["06", "03", 34, "201806"], ["07", "03", 98, "201806"], ["07", "02", 89, "201806"],
         ["06", "04", 80, "201806"]]

  - name: sort-by-descending-limit
    why: The two best scores are fixed, and any row of 80 may follow.
    tags: [ties]
    setup: set mapreduce.job.reduces=3;
    sql: select * from score sort by s_score desc limit 3
    rows: [["07", "03", 98, "201806"], ["07", "02", 89, "201806"], ["06", "06", 80, "201806"]]
    rejects:
      - [["07", "03", 98, "201806"], ["07", "02", 89, "201806"], ["06", "03", 34, "201806"]]

  - name: distribute-by-keeps-a-key-in-one-run
    why: All rows of a student meet in one reducer, which sorts them.
    setup: set mapreduce.job.reduces=3;
    sql: select * from score distribute by s_id sort by s_score desc
    rows:
      - ["06", "06", 80, "201806"]
      - ["06", "05", 80, "201806"]
      - ["06", "04", 80, "201806"]
      - ["06", "03", 34, "201806"]
      - ["07", "03", 98, "201806"]
      - ["07", "02", 89, "201806"]
      - ["04", "05", 80, "201806"]
    rejects:
      - [["06", "06", 80, "201806"], ["06", "03", 34, "201806"], ["07", "03", 98, "201806"],
         ["07", "02", 89, "201806"], ["06", "05", 80, "201806"], ["06", "04", 80, "201806"],
         ["04", "05", 80, "201806"]]

  - name: cluster-by-distributes-and-sorts
    why: CLUSTER BY is DISTRIBUTE BY and SORT BY on one key, so the two 03 rows stay together.
    setup: set mapreduce.job.reduces=3;
    sql: select * from score cluster by c_id
    rows:
      - ["07", "03", 98, "201806"]
      - ["06", "03", 34, "201806"]
      - ["06", "06", 80, "201806"]
      - ["07", "02", 89, "201806"]
      - ["04", "05", 80, "201806"]
      - ["06", "05", 80, "201806"]
      - ["06", "04", 80, "201806"]
    rejects:
      - [["07", "03", 98, "201806"], ["06", "06", 80, "201806"], ["07", "02", 89, "201806"],
         ["06", "03", 34, "201806"], ["04", "05", 80, "201806"], ["06", "05", 80, "201806"],
         ["06", "04", 80, "201806"]]

  - name: order-by-and-sort-by-exclude-each-other
    why: A query asks for a total order or for sorted runs, never both.
    sql: select * from score order by s_id sort by c_id
    error: syntax
