# A query for each switch of the dialect table that changes an answer. With --native an engine gets
# it as written and is held to its own dialect, which proves that dialect's setting of the switch.
suite: What dialects read differently
setup: |
  CREATE TABLE a (k INT, v INT);
  CREATE TABLE b (j INT, k INT);
  CREATE TABLE words (s VARCHAR(5));
  INSERT INTO a VALUES (1, 10), (2, 20), (NULL, 7);
  INSERT INTO b VALUES (5, 2), (6, 3);
  INSERT INTO words VALUES ('Ab'), ('7');
cases:
  - name: comma-before-right-join
    why: In SQLite a comma is a join like any other, so the RIGHT JOIN pads both tables before it.
    dialect: sqlite
    sql: SELECT count(*) FROM words, a RIGHT JOIN b ON a.k = b.k
    rows:
      - [3]

  - name: intersect-after-union
    why: INTERSECT binds tighter than UNION.
    sql: SELECT k FROM a UNION SELECT j FROM b INTERSECT SELECT j FROM b
    rows:
      - [1]
      - [2]
      - [null]
      - [5]
      - [6]

  - name: quoted-name-in-another-case
    why: A quoted name keeps its letter case.
    sql: SELECT a."V" FROM a
    error: unknown-column

  - name: alias-in-where
    why: SQLite lets WHERE see the select list's aliases.
    dialect: sqlite
    sql: SELECT v + 1 AS w FROM a WHERE w > 11
    rows:
      - [21]

  - name: alias-in-group-by
    why: GROUP BY sees the select list's aliases.
    sql: SELECT v % 2 AS odd, count(*) FROM a GROUP BY odd
    rows:
      - [0, 2]
      - [1, 1]

  - name: alias-in-having
    why: MySQL lets HAVING see the select list's aliases.
    dialect: mysql
    sql: SELECT k, sum(v) AS total FROM a GROUP BY k HAVING total > 7
    rows:
      - [1, 10]
      - [2, 20]

  - name: order-by-an-implicit-name
    why: An output column's own name settles which table's column is meant.
    sql: SELECT b.k FROM a JOIN b ON a.k = b.k ORDER BY k
    rows:
      - [2]

  - name: order-by-a-position-out-of-range
    why: Doris takes such a position for a constant.
    dialect: doris
    sql: SELECT v FROM a WHERE k = 1 ORDER BY 3
    rows:
      - [10]

  - name: group-by-a-position
    why: A number in GROUP BY names an output column.
    sql: SELECT k, count(*) FROM a GROUP BY 1
    rows:
      - [1, 1]
      - [2, 1]
      - [null, 1]

  - name: place-of-the-using-column
    why: The shared column comes first.
    sql: SELECT * FROM b JOIN a USING (k)
    rows:
      - [2, 5, 20]

  - name: ungrouped-column
    why: SQLite reads a bare column from the row that has the maximum.
    dialect: sqlite
    sql: SELECT k, max(v) FROM a
    rows:
      - [2, 20]

  - name: null-field-of-a-row
    why: In DuckDB a row is a struct, whose NULL field differs from any value.
    dialect: duckdb
    sql: SELECT v FROM a WHERE (k, v) <> (1, 7)
    rows: [[10], [20], [7]]

  - name: null-ascending
    why: In Hive NULL is the smallest value.
    dialect: hive
    sql: SELECT k FROM a ORDER BY k
    rows:
      - [null]
      - [1]
      - [2]

  - name: null-descending
    why: In DuckDB NULL comes last in either direction.
    dialect: duckdb
    sql: SELECT k FROM a ORDER BY k DESC
    rows:
      - [2]
      - [1]
      - [null]

  - name: scalar-subquery-of-two-rows
    why: SQLite takes the first row, where others fail.
    dialect: sqlite
    sql: SELECT (SELECT j FROM b ORDER BY j)
    rows:
      - [5]

  - name: negative-limit
    why: In SQLite a negative LIMIT sets no bound.
    dialect: sqlite
    sql: SELECT j FROM b LIMIT -1
    rows:
      - [5]
      - [6]

  - name: two-uses-of-one-with-table
    why: Both uses see the same row, whichever it is.
    sql: WITH w AS (SELECT v FROM a LIMIT 1) SELECT count(*) FROM w x JOIN w y ON x.v = y.v
    rows:
      - [1]

  - name: sort-by-with-a-limit
    why: Hive's second stage gives the global top, where Spark may give any rows.
    dialect: hive
    sql: SELECT v FROM a SORT BY v LIMIT 1
    rows:
      - [7]

  - name: integer-division
    why: Hive's quotient of integers keeps its fraction.
    dialect: hive
    sql: SELECT v / 4 FROM a
    rows:
      - [2.5]
      - [5.0]
      - [1.75]

  - name: division-by-a-zero-column
    why: Hive gives NULL for it.
    dialect: hive
    sql: SELECT v / (k - k) FROM a WHERE k = 1
    rows:
      - [null]

  - name: remainder-by-a-zero-column
    why: SQLite gives NULL for it.
    dialect: sqlite
    sql: SELECT v % (k - k) FROM a WHERE k = 1
    rows:
      - [null]

  - name: div-by-a-zero-column
    why: MySQL gives NULL for it.
    dialect: mysql
    sql: SELECT v DIV (k - k) FROM a WHERE k = 1
    rows:
      - [null]

  - name: int-past-its-range
    why: Hive's INT wraps around.
    dialect: hive
    sql: SELECT 2147483647 + k FROM a WHERE k = 1
    rows:
      - [-2147483648]

  - name: bigint-past-its-range
    why: SQLite goes on in floating point.
    dialect: sqlite
    sql: SELECT 9223372036854775807 + k FROM a WHERE k = 1
    rows:
      - [9.223372036854776e+18]

  - name: sum-past-bigint
    why: The sum of BIGINTs is wider than they are.
    sql: SELECT sum(9223372036854775807 - j) FROM b
    rows:
      - [18446744073709551603]

  - name: average-of-integers
    why: It is exact, so it differs from a number that a double cannot tell from it.
    sql: SELECT avg(9007199254740992 + k) FROM a WHERE k = 1
    rows:
      - [9007199254740993]

  - name: decimal-quotient
    why: It keeps more digits than a double has.
    sql: SELECT CAST(9007199254740993 AS DECIMAL(20, 0)) / k FROM a WHERE k = 1
    rows:
      - [9007199254740993]

  - name: digits-of-a-quotient
    why: A third is right to sixteen places.
    sql: SELECT CAST(v AS DECIMAL(4, 1)) / 3 FROM a WHERE k = 1
    rows:
      - [3.33333333333333333]

  - name: literal-with-a-point
    why: It is an exact decimal.
    sql: SELECT count(*) FROM b WHERE 0.1 + 0.2 = 0.3
    rows:
      - [2]

  - name: text-in-an-integer-column
    why: SQLite keeps text that is no number.
    dialect: sqlite
    setup: INSERT INTO b VALUES ('x', 9);
    sql: SELECT j FROM b WHERE k = 9
    rows:
      - ["x"]

  - name: comparison-as-a-number
    why: In MySQL TRUE is 1.
    dialect: mysql
    sql: SELECT (k = 2) + 1 FROM b
    rows:
      - [2]
      - [1]

  - name: text-column-against-a-number
    why: MySQL compares them as doubles.
    dialect: mysql
    sql: SELECT v FROM a JOIN words ON s = v WHERE s = '7'
    rows:
      - [7]

  - name: cast-of-a-number-and-letters
    why: Hive gives NULL for text that is not wholly a number.
    dialect: hive
    sql: SELECT CAST('12ab' AS DECIMAL(4, 0)) FROM a WHERE k = 1
    rows:
      - [null]

  - name: cast-of-a-fraction-to-an-integer
    why: Hive drops the fraction.
    dialect: hive
    sql: SELECT CAST(2.7 AS INT) FROM a WHERE k = 1
    rows:
      - [2]

  - name: cast-of-text-with-spaces
    why: Spaces around a number do not count.
    sql: SELECT CAST(' 7 ' AS INT) FROM a WHERE k = 1
    rows:
      - [7]

  - name: insert-of-text-into-a-number
    why: A text expression needs a cast.
    sql: INSERT INTO b SELECT s, 9 FROM words WHERE s = '7'
    error: type-mismatch

  - name: text-longer-than-its-type
    why: A cast cuts it.
    sql: SELECT CAST('abcdef' AS VARCHAR(3)) FROM a WHERE k = 1
    rows:
      - ["abc"]

  - name: like-in-another-case
    why: SQLite's LIKE ignores letter case.
    dialect: sqlite
    sql: SELECT s FROM words WHERE s LIKE 'ab'
    rows:
      - ["Ab"]

  - name: like-with-a-backslash
    why: A backslash makes the next character plain.
    sql: SELECT count(*) FROM b WHERE 'a_' LIKE 'a\_'
    rows:
      - [2]

  - name: concat-with-a-null
    why: In MySQL one NULL makes the whole NULL.
    dialect: mysql
    sql: SELECT concat('k', k) FROM a
    rows:
      - ["k1"]
      - ["k2"]
      - [null]

  - name: greatest-with-a-null
    why: In MySQL one NULL makes the result NULL.
    dialect: mysql
    sql: SELECT greatest(k, v) FROM a
    rows:
      - [10]
      - [20]
      - [null]

  - name: length-of-an-accent
    why: MySQL's length counts bytes.
    dialect: mysql
    sql: SELECT length('é') FROM a WHERE k = 1
    rows:
      - [2]

  - name: empty-text-is-not-null
    why: The empty text is a value.
    setup: INSERT INTO words VALUES ('');
    sql: SELECT count(*) FROM words WHERE s IS NULL
    rows:
      - [0]

  - name: product-without-a-setting
    why: Hive 2.3 refuses a Cartesian product by default.
    dialect: hive
    sql: SELECT v, j FROM a CROSS JOIN b
    error: cartesian-product

  - name: not-in-is-a-product
    why: Hive 2.3 joins every row to a count of the subquery's NULLs, and refuses that by default.
    dialect: hive
    sql: SELECT v FROM a WHERE v NOT IN (SELECT j FROM b)
    error: cartesian-product

  - name: semi-join-without-a-key
    why: Hive 2.3 meets the product before it finds that it cannot check the inequality.
    dialect: hive
    sql: SELECT v FROM a LEFT SEMI JOIN b ON a.k > b.k
    error: cartesian-product

  - name: using-column-of-a-nested-join
    why: Inside parentheses SQLite too puts the shared column first.
    dialect: sqlite
    sql: SELECT * FROM words JOIN (b JOIN a USING (k)) ON s = '7'
    rows: [["7", 2, 5, 20]]

  - name: is-null-after-a-comparison
    why: Before Hive 4, IS NULL takes only the operand next to it.
    dialect: hive
    sql: SELECT v FROM a WHERE (v < 10) = k IS NULL
    rows: [[10], [20], [7]]

  - name: doubled-quote-in-hive
    why: Hive reads two strings side by side, and joins them.
    dialect: hive
    sql: SELECT 'it''s' FROM a WHERE k = 1
    rows: [["its"]]

  - name: minimum-of-booleans
    why: FALSE is less than TRUE.
    sql: SELECT min(v > 10), max(v > 10) FROM a
    rows:
      - [false, true]
