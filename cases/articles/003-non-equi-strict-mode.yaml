# From a Chinese article on a self-join of stock prices in Hive. Its column `date` is called `ymd`
# here, as in its own queries. `trades` is made up, for the rule on partitions.
suite: A non-equality join, and strict mode
dialect: hive
setup: |
  create table stocks(id int, ymd string,price string, company string);
  insert into table stocks values
    (1,'2010-01-04','214.01','aapl'), (2,'2010-01-05','214.38','aapl'),
    (3,'2010-01-06','210.97','aapl'), (4,'2010-01-07','210.58','aapl'),
    (5,'2010-01-08','211.58','aapl'), (6,'2010-01-11','210.11','aapl'),
    (7,'2010-01-04','132.45','ibm'), (8,'2010-01-05','138.85','ibm'),
    (9,'2010-01-06','129.55','ibm'), (10,'2010-01-07','130.0','ibm'),
    (11,'2010-01-08','130.85','ibm'), (12,'2006-01-11','121.48','ibm'),
    (13,'2007-01-11','120.48','ibm'), (14,'2008-01-11','123.48','ibm');
  create table trades(id int, shares int) partitioned by (ds string);
  insert into table trades partition(ds='2010-01-04') values (1, 100), (7, 50);
  insert into table trades partition(ds='2010-01-05') values (2, 30);
cases:
  - name: equality-self-join
    why: >-
      Each day that both companies traded gives a row. Prices are text, so 130.0 stays as written.
    sql: |
      select a.ymd, a.price, b.price
      from stocks a inner join stocks b on a.ymd = b.ymd
      where a.company = 'aapl' and b.company = 'ibm'
    rows: [["2010-01-04", "214.01", "132.45"], ["2010-01-05", "214.38", "138.85"],
           ["2010-01-06", "210.97", "129.55"], ["2010-01-07", "210.58", "130.0"],
           ["2010-01-08", "211.58", "130.85"]]

  - name: date-is-a-reserved-word
    why: The article's own definition does not parse in the release that prints its error.
    tags: [erratum]
    sql: create table stocks0(id int, date string,price string, company string)
    error: syntax

  - name: non-equality-join-is-refused-by-default
    why: With no equality to shuffle on, Hive 2.3 sees a Cartesian product even outside strict mode.
    tags: [erratum, strict]
    sql: |
      select a.ymd,b.ymd, a.price, b.price
      from stocks a inner join stocks b on a.ymd <= b.ymd
      where a.company = 'aapl' and b.company = 'ibm'
      order by a.ymd asc
    error: cartesian-product

  - name: non-equality-join-in-strict-mode
    why: Strict mode refuses the product too, and reports it before the missing LIMIT.
    tags: [strict]
    setup: set hive.mapred.mode=strict;
    sql: |
      select a.ymd,b.ymd, a.price, b.price
      from stocks a inner join stocks b on a.ymd <= b.ymd
      where a.company = 'aapl' and b.company = 'ibm'
      order by a.ymd asc
    error: cartesian-product

  - name: non-equality-join-in-nonstrict-mode
    why: >-
      The article prints the right 15 rows, but in the order of b.ymd, which the query does not
      allow.
    tags: [erratum, ties]
    setup: set hive.mapred.mode=nonstrict;
    sql: |
      select a.ymd,b.ymd, a.price, b.price
      from stocks a inner join stocks b on a.ymd <= b.ymd
      where a.company = 'aapl' and b.company = 'ibm'
      order by a.ymd asc
    rows:
      - ["2010-01-04", "2010-01-04", "214.01", "132.45"]
      - ["2010-01-04", "2010-01-05", "214.01", "138.85"]
      - ["2010-01-04", "2010-01-06", "214.01", "129.55"]
      - ["2010-01-04", "2010-01-07", "214.01", "130.0"]
      - ["2010-01-04", "2010-01-08", "214.01", "130.85"]
      - ["2010-01-05", "2010-01-05", "214.38", "138.85"]
      - ["2010-01-05", "2010-01-06", "214.38", "129.55"]
      - ["2010-01-05", "2010-01-07", "214.38", "130.0"]
      - ["2010-01-05", "2010-01-08", "214.38", "130.85"]
      - ["2010-01-06", "2010-01-06", "210.97", "129.55"]
      - ["2010-01-06", "2010-01-07", "210.97", "130.0"]
      - ["2010-01-06", "2010-01-08", "210.97", "130.85"]
      - ["2010-01-07", "2010-01-07", "210.58", "130.0"]
      - ["2010-01-07", "2010-01-08", "210.58", "130.85"]
      - ["2010-01-08", "2010-01-08", "211.58", "130.85"]
    rejects:
      - [["2010-01-04", "2010-01-04", "214.01", "132.45"],
         ["2010-01-04", "2010-01-05", "214.01", "138.85"],
         ["2010-01-05", "2010-01-05", "214.38", "138.85"],
         ["2010-01-04", "2010-01-06", "214.01", "129.55"],
         ["2010-01-05", "2010-01-06", "214.38", "129.55"],
         ["2010-01-06", "2010-01-06", "210.97", "129.55"],
         ["2010-01-04", "2010-01-07", "214.01", "130.0"],
         ["2010-01-05", "2010-01-07", "214.38", "130.0"],
         ["2010-01-06", "2010-01-07", "210.97", "130.0"],
         ["2010-01-07", "2010-01-07", "210.58", "130.0"],
         ["2010-01-04", "2010-01-08", "214.01", "130.85"],
         ["2010-01-05", "2010-01-08", "214.38", "130.85"],
         ["2010-01-06", "2010-01-08", "210.97", "130.85"],
         ["2010-01-07", "2010-01-08", "210.58", "130.85"],
         ["2010-01-08", "2010-01-08", "211.58", "130.85"]]

  - name: printed-order-belongs-to-another-query
    why: Sorting by b.ymd and then a.ymd gives the rows exactly as printed.
    tags: [erratum]
    setup: set hive.mapred.mode=nonstrict;
    sql: |
      select a.ymd,b.ymd, a.price, b.price
      from stocks a inner join stocks b on a.ymd <= b.ymd
      where a.company = 'aapl' and b.company = 'ibm'
      order by b.ymd, a.ymd
    rows:
      - ["2010-01-04", "2010-01-04", "214.01", "132.45"]
      - ["2010-01-04", "2010-01-05", "214.01", "138.85"]
      - ["2010-01-05", "2010-01-05", "214.38", "138.85"]
      - ["2010-01-04", "2010-01-06", "214.01", "129.55"]
      - ["2010-01-05", "2010-01-06", "214.38", "129.55"]
      - ["2010-01-06", "2010-01-06", "210.97", "129.55"]
      - ["2010-01-04", "2010-01-07", "214.01", "130.0"]
      - ["2010-01-05", "2010-01-07", "214.38", "130.0"]
      - ["2010-01-06", "2010-01-07", "210.97", "130.0"]
      - ["2010-01-07", "2010-01-07", "210.58", "130.0"]
      - ["2010-01-04", "2010-01-08", "214.01", "130.85"]
      - ["2010-01-05", "2010-01-08", "214.38", "130.85"]
      - ["2010-01-06", "2010-01-08", "210.97", "130.85"]
      - ["2010-01-07", "2010-01-08", "210.58", "130.85"]
      - ["2010-01-08", "2010-01-08", "211.58", "130.85"]

  - name: one-flag-is-enough
    why: Switching off the one check lets the join run, and keeps the other checks.
    tags: [erratum, strict]
    setup: set hive.strict.checks.cartesian.product=false;
    sql: |
      select count(*) from stocks a inner join stocks b on a.ymd <= b.ymd
      where a.company = 'aapl' and b.company = 'ibm'
    rows: [[15]]

  - name: strict-mode-overrides-the-flag
    why: In strict mode every check is on, whatever its own flag says.
    tags: [strict]
    setup: |
      set hive.strict.checks.cartesian.product=false;
      set hive.mapred.mode=strict;
    sql: select count(*) from stocks a join stocks b
    error: cartesian-product

  - name: nonstrict-mode-overrides-the-flag
    why: In any other mode every check is off.
    tags: [strict]
    setup: |
      set hive.strict.checks.cartesian.product=true;
      set hive.mapred.mode=nonstrict;
    sql: select count(*) from stocks a join stocks b
    rows: [[196]]

  - name: equality-in-where-is-a-join-key
    why: A comma join with an equality in WHERE is no Cartesian product.
    tags: [strict]
    sql: select count(*) from stocks a, stocks b where a.ymd = b.ymd
    rows: [[24]]

  - name: equality-beside-a-range-is-a-join-key
    why: One AND-ed equality is enough.
    tags: [strict]
    sql: select count(*) from stocks a join stocks b on a.company = b.company and a.ymd < b.ymd
    rows: [[43]]

  - name: or-of-equalities-is-no-join-key
    why: Neither equality need hold, so there is nothing to shuffle on.
    tags: [strict]
    sql: select count(*) from stocks a join stocks b on a.id = b.id or a.ymd = b.ymd
    error: cartesian-product

  - name: strict-order-by-needs-a-limit
    why: Strict mode refuses to sort a whole result in one reducer.
    tags: [strict]
    setup: set hive.mapred.mode=strict;
    sql: select id from stocks order by id
    error: order-by-without-limit

  - name: strict-order-by-with-a-limit
    why: A LIMIT satisfies the check.
    tags: [strict]
    setup: set hive.mapred.mode=strict;
    sql: select id from stocks order by id desc limit 2
    rows: [[14], [13]]

  - name: order-by-needs-no-limit-by-default
    why: >-
      The article's error does not show strict mode: by default the other two checks are off.
    tags: [erratum, strict]
    sql: select shares from trades order by shares
    rows: [[30], [50], [100]]

  - name: strict-scan-needs-a-partition-filter
    why: A filter on an ordinary column does not count.
    tags: [strict]
    setup: set hive.mapred.mode=strict;
    sql: select * from trades where id = 1
    error: no-partition-filter

  - name: strict-scan-with-a-partition-filter
    why: A filter on the partition column in WHERE satisfies the check.
    tags: [strict]
    setup: set hive.mapred.mode=strict;
    sql: select * from trades where ds = '2010-01-05'
    rows: [[2, 30, "2010-01-05"]]

  - name: partition-filter-may-be-in-on
    why: >-
      On the padded side of an outer join, an ON condition prunes partitions and so satisfies the
      check.
    tags: [erratum, strict]
    setup: set hive.mapred.mode=strict;
    sql: |
      select s.id, t.shares from stocks s
      left join trades t on s.id = t.id and t.ds = '2010-01-04' where s.id < 3
    rows: [[1, 100], [2, null]]

  - name: on-does-not-filter-the-preserved-side
    why: Every partition of the preserved table must still be read.
    tags: [strict]
    setup: set hive.mapred.mode=strict;
    sql: |
      select t.id, s.price from trades t
      left join stocks s on s.id = t.id and t.ds = '2010-01-04'
    error: no-partition-filter

  - name: strict-mode-also-checks-types
    why: >-
      There are more than three rules: comparing BIGINT with text could lose digits, and is refused.
    tags: [erratum, strict]
    setup: set hive.mapred.mode=strict;
    sql: select id from stocks where cast(id as bigint) = price
    error: type-mismatch
