# From a Korean article on joins in Hive. It has queries but no data, so the tables are made up:
# they have NULL keys, duplicate keys and unmatched rows on both sides.
suite: The kinds of join, and UNION ALL
dialect: hive
setup: |
  CREATE TABLE mytable_1 (var1 INT, var2 INT, var3 STRING, var4 STRING, prd_cd STRING);
  INSERT INTO mytable_1 VALUES
    (1, 10, 'a', 'p', 'ABC'), (1, 10, 'b', 'q', 'DEF'), (1, 11, 'c', 'r', 'GHI'),
    (2, 20, 'd', 's', 'ABC'), (NULL, 30, 'e', 't', 'ABC');
  CREATE TABLE mytable_2 (var1 INT, var2 INT, var4 STRING, prd_cd STRING);
  INSERT INTO mytable_2 VALUES
    (1, 10, 'w', 'DEF'), (1, 10, 'x', 'DEF'), (2, 21, 'y', 'ABC'), (NULL, 30, 'z', 'DEF');
  CREATE TABLE mytable (var1 INT, var2 INT, var3 STRING);
  INSERT INTO mytable VALUES (1, 10, 'a'), (1, 11, 'b'), (NULL, 30, 'c');
  CREATE TABLE no_rows (var1 INT, var2 INT, var4 STRING);
cases:
  - name: inner-join-on-one-key
    why: Each pair with equal keys gives a row, and two NULL keys are not equal.
    sql: |
      SELECT a.var1, a.var2, b.var2
      FROM mytable_1 a JOIN mytable_2 b
      ON a.var1 = b.var1
      WHERE a.prd_cd = 'ABC' AND b.prd_cd = 'DEF'
    rows: [[1, 10, 10], [1, 10, 10]]
    rejects:
      - [[1, 10, 10], [1, 10, 10], [null, 30, 30]]
      - [[1, 10, 10]]

  - name: inner-join-on-two-keys
    why: Both keys must match.
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", "w"], [1, 10, "a", "x"]]
    rejects:
      - [[1, 10, "a", "w"], [1, 10, "a", "x"], [2, 20, "d", "y"]]

  - name: three-way-self-join
    why: The example names one table three times, probably by mistake. Each alias reads all of it.
    tags: [erratum]
    sql: |
      SELECT a.var1, a.var2, b.var3, c.var4
      FROM mytable_1 a JOIN mytable_1 b ON a.var1 = b.var1
      JOIN mytable_1 c ON a.var1 = c.var1
      WHERE (a.prd_cd = 'ABC' AND b.prd_cd = 'DEF')
      AND (c.prd_cd = 'GHI')
    rows: [[1, 10, "b", "r"]]

  - name: left-semi-join
    why: >-
      A semi join is not a faster inner join: a left row appears once, however many partners it has.
    tags: [erratum]
    sql: |
      SELECT a.var1, a.var2, a.var3
      FROM mytable_1 a LEFT SEMI JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
    rows: [[1, 10, "a"], [1, 10, "b"]]
    rejects:
      - [[1, 10, "a"], [1, 10, "a"], [1, 10, "b"], [1, 10, "b"]]

  - name: semi-join-hides-the-right-table
    why: The right table of a semi join is visible only in ON.
    sql: SELECT b.var4 FROM mytable_1 a LEFT SEMI JOIN mytable_2 b ON a.var1 = b.var1
    error: unknown-column

  - name: there-is-no-right-semi-join
    why: Hive has the left form alone.
    sql: SELECT b.var4 FROM mytable_1 a RIGHT SEMI JOIN mytable_2 b ON a.var1 = b.var1
    error: syntax

  - name: left-outer-join
    why: Left rows without a partner are padded, also the one whose key is NULL.
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a LEFT OUTER JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", "w"], [1, 10, "a", "x"], [2, 20, "d", null], [null, 30, "e", null]]
    rejects:
      - [[1, 10, "a", "w"], [1, 10, "a", "x"]]

  - name: right-outer-join
    why: The example's WHERE on the left table drops every padded row, which leaves an inner join.
    tags: [erratum]
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a RIGHT OUTER JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", "w"], [1, 10, "a", "x"]]
    rejects:
      - [[1, 10, "a", "w"], [1, 10, "a", "x"], [null, null, null, "y"], [null, null, null, "z"]]

  - name: right-outer-join-without-the-filter
    why: Without that WHERE the unmatched right rows show.
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a RIGHT OUTER JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
    rows:
      - [1, 10, "a", "w"]
      - [1, 10, "a", "x"]
      - [1, 10, "b", "w"]
      - [1, 10, "b", "x"]
      - [null, null, null, "y"]
      - [null, null, null, "z"]
    rejects:
      - [[1, 10, "a", "w"], [1, 10, "a", "x"], [1, 10, "b", "w"], [1, 10, "b", "x"]]

  - name: full-outer-join
    why: The example's WHERE drops the rows that only the right table has, which leaves a LEFT JOIN.
    tags: [erratum]
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a FULL OUTER JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", "w"], [1, 10, "a", "x"], [2, 20, "d", null], [null, 30, "e", null]]
    rejects:
      - [[1, 10, "a", "w"], [1, 10, "a", "x"], [1, 10, "b", null], [1, 11, "c", null],
         [2, 20, "d", null], [null, 30, "e", null], [null, null, null, "y"],
         [null, null, null, "z"]]

  - name: full-outer-join-without-the-filter
    why: >-
      The two rows with a NULL key do not meet: each is padded on its own.
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a FULL OUTER JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
    rows:
      - [1, 10, "a", "w"]
      - [1, 10, "a", "x"]
      - [1, 10, "b", "w"]
      - [1, 10, "b", "x"]
      - [1, 11, "c", null]
      - [2, 20, "d", null]
      - [null, 30, "e", null]
      - [null, null, null, "y"]
      - [null, null, null, "z"]
    rejects:
      - [[1, 10, "a", "w"], [1, 10, "a", "x"], [1, 10, "b", "w"], [1, 10, "b", "x"],
         [1, 11, "c", null], [2, 20, "d", null], [null, 30, "e", "z"], [null, null, null, "y"]]

  - name: left-outer-join-with-an-empty-table
    why: With no right rows, every left row is padded.
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a LEFT OUTER JOIN no_rows b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", null], [2, 20, "d", null], [null, 30, "e", null]]
    rejects:
      - []

  - name: full-outer-join-with-an-empty-table
    why: An empty side adds no row of its own.
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a FULL OUTER JOIN no_rows b
      ON a.var1 = b.var1 AND a.var2 = b.var2
    rows:
      - [1, 10, "a", null]
      - [1, 10, "b", null]
      - [1, 11, "c", null]
      - [2, 20, "d", null]
      - [null, 30, "e", null]

  - name: semi-join-with-an-empty-table
    why: No left row can have a partner.
    sql: SELECT a.var3 FROM mytable_1 a LEFT SEMI JOIN no_rows b ON a.var1 = b.var1
    rows: []

  - name: cross-join-is-refused-by-default
    why: Hive 2.3 refuses the example unless its check for Cartesian products is off.
    tags: [erratum, strict]
    sql: SELECT * FROM mytable_1 JOIN mytable_2
    error: cartesian-product

  - name: cross-join
    why: >-
      A join with no condition gives every pair: five rows times four.
    setup: set hive.strict.checks.cartesian.product=false;
    sql: SELECT * FROM mytable_1 JOIN mytable_2
    rows:
      - [1, 10, "a", "p", "ABC", 1, 10, "w", "DEF"]
      - [1, 10, "a", "p", "ABC", 1, 10, "x", "DEF"]
      - [1, 10, "a", "p", "ABC", 2, 21, "y", "ABC"]
      - [1, 10, "a", "p", "ABC", null, 30, "z", "DEF"]
      - [1, 10, "b", "q", "DEF", 1, 10, "w", "DEF"]
      - [1, 10, "b", "q", "DEF", 1, 10, "x", "DEF"]
      - [1, 10, "b", "q", "DEF", 2, 21, "y", "ABC"]
      - [1, 10, "b", "q", "DEF", null, 30, "z", "DEF"]
      - [1, 11, "c", "r", "GHI", 1, 10, "w", "DEF"]
      - [1, 11, "c", "r", "GHI", 1, 10, "x", "DEF"]
      - [1, 11, "c", "r", "GHI", 2, 21, "y", "ABC"]
      - [1, 11, "c", "r", "GHI", null, 30, "z", "DEF"]
      - [2, 20, "d", "s", "ABC", 1, 10, "w", "DEF"]
      - [2, 20, "d", "s", "ABC", 1, 10, "x", "DEF"]
      - [2, 20, "d", "s", "ABC", 2, 21, "y", "ABC"]
      - [2, 20, "d", "s", "ABC", null, 30, "z", "DEF"]
      - [null, 30, "e", "t", "ABC", 1, 10, "w", "DEF"]
      - [null, 30, "e", "t", "ABC", 1, 10, "x", "DEF"]
      - [null, 30, "e", "t", "ABC", 2, 21, "y", "ABC"]
      - [null, 30, "e", "t", "ABC", null, 30, "z", "DEF"]

  - name: cross-join-with-an-empty-table
    why: Five rows times none is none.
    setup: set hive.strict.checks.cartesian.product=false;
    sql: SELECT count(*) FROM mytable_1 CROSS JOIN no_rows
    rows: [[0]]
    rejects:
      - [[5]]

  - name: map-side-join
    why: Holding the small table in memory changes the cost and not the rows.
    setup: set hive.auto.convert.join=true;
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", "w"], [1, 10, "a", "x"]]

  - name: reduce-side-join
    why: The conversion is on by default, not off. Switching it off gives the same rows.
    tags: [erratum]
    setup: set hive.auto.convert.join=false;
    sql: |
      SELECT a.var1, a.var2, a.var3, b.var4
      FROM mytable_1 a JOIN mytable_2 b
      ON a.var1 = b.var1 AND a.var2 = b.var2
      WHERE a.prd_cd = 'ABC'
    rows: [[1, 10, "a", "w"], [1, 10, "a", "x"]]

  - name: map-side-join-with-the-small-table-first
    why: The small table need not be on the right. Its unmatched rows still appear once each.
    tags: [erratum]
    setup: set hive.auto.convert.join=true;
    sql: |
      SELECT b.var4, a.var3 FROM mytable_2 b
      LEFT OUTER JOIN mytable_1 a ON a.var1 = b.var1 AND a.var2 = b.var2
    rows: [["w", "a"], ["w", "b"], ["x", "a"], ["x", "b"], ["y", null], ["z", null]]

  - name: non-equality-in-on
    why: Since Hive 2.2 an ON condition may hold more than equalities.
    tags: [erratum]
    sql: |
      SELECT a.var3, b.var4 FROM mytable_1 a
      LEFT OUTER JOIN mytable_2 b ON a.var1 = b.var1 AND a.var2 < b.var2
    rows: [["a", null], ["b", null], ["c", null], ["d", "y"], ["e", null]]
    rejects:
      - [["d", "y"]]

  - name: union-all
    why: UNION ALL keeps the rows of both branches.
    sql: |
      SELECT a.var1, a.var2, a.var3
      FROM (
      SELECT a1.var1, a1.var2, a1.var3, 'A1' as source
      FROM mytable a1
      UNION ALL
      SELECT a2.var1, a2.var2, a2.var3, 'A2' as source
      FROM mytable a2
      ) a
      SORT BY a.var1 ASC, a.var2 DESC
    rows: [[null, 30, "c"], [null, 30, "c"], [1, 11, "b"], [1, 11, "b"], [1, 10, "a"], [1, 10, "a"]]
    rejects:
      - [[null, 30, "c"], [1, 11, "b"], [1, 10, "a"]]

  - name: closing-sort-by-is-no-total-order
    why: With two reducers the same query may return two sorted runs, but not three.
    tags: [erratum]
    setup: set mapreduce.job.reduces=2;
    sql: |
      SELECT a.var1, a.var2
      FROM (SELECT var1, var2 FROM mytable UNION ALL SELECT var1, var2
        FROM mytable) a SORT BY a.var1 ASC, a.var2 DESC
    rows: [[null, 30], [1, 11], [1, 10], [null, 30], [1, 11], [1, 10]]
    rejects:
      - [[1, 10], [1, 10], [1, 11], [1, 11], [null, 30], [null, 30]]

  - name: union-all-widens-numbers
    why: The types need not be identical, and the enclosing subquery is optional.
    tags: [erratum]
    sql: SELECT var2 FROM mytable UNION ALL SELECT CAST(var2 AS DOUBLE) / 4 AS var2 FROM mytable
    rows: [[2.5], [2.75], [7.5], [10], [11], [30]]

  - name: union-all-does-not-mix-numbers-and-text
    why: Types widen only among numbers, among texts or among dates.
    sql: SELECT * FROM (SELECT var1 FROM mytable UNION ALL SELECT var3 AS var1 FROM mytable) a
    error: type-mismatch

  - name: union-all-needs-equal-widths
    why: Each branch must have the same number of columns.
    sql: SELECT * FROM (SELECT var1, var2 FROM mytable UNION ALL SELECT var1 FROM mytable) a
    error: column-count
