# A query for each construct that only some dialects accept. With --native an engine must accept or
# refuse it as the dialect table says.
suite: What only some dialects accept
setup: |
  CREATE TABLE a (k INT, v INT);
  CREATE TABLE b (j INT, k INT);
  CREATE TABLE words (s VARCHAR(5));
  INSERT INTO a VALUES (1, 10), (2, 20), (NULL, 7);
  INSERT INTO b VALUES (5, 2), (6, 3);
  INSERT INTO words VALUES ('Ab'), ('7');
cases:
  - name: backtick-name
    why: Backticks quote a name.
    dialect: mysql
    sql: SELECT `v` FROM a
    rows:
      - [10]
      - [20]
      - [7]

  - name: bracket-name
    why: Brackets quote a name.
    dialect: sqlite
    sql: SELECT [v] FROM a
    rows:
      - [10]
      - [20]
      - [7]

  - name: double-quoted-string
    why: Double quotes make a string.
    dialect: hive
    sql: SELECT s FROM words WHERE s = "Ab"
    rows:
      - ["Ab"]

  - name: backslash-escape
    why: A backslash and a letter are one character.
    dialect: hive
    sql: SELECT length('a\nb') FROM b
    rows:
      - [3]
      - [3]

  - name: date-literal
    why: A keyword gives the literal its type.
    sql: SELECT count(*) FROM b WHERE DATE '2024-01-31' < DATE '2024-02-01'
    rows:
      - [2]

  - name: right-join
    why: The right rows all stay.
    sql: SELECT v, j FROM a RIGHT JOIN b ON a.k = b.k
    rows:
      - [20, 5]
      - [null, 6]

  - name: full-join
    why: The rows of both sides stay.
    sql: SELECT v, j FROM a FULL OUTER JOIN b ON a.k = b.k
    rows:
      - [10, null]
      - [20, 5]
      - [7, null]
      - [null, 6]

  - name: left-semi-join
    why: It keeps the left rows that have a partner.
    sql: SELECT v FROM a LEFT SEMI JOIN b ON a.k = b.k
    rows:
      - [20]

  - name: left-anti-join
    why: It keeps the left rows that have none.
    sql: SELECT v FROM a LEFT ANTI JOIN b ON a.k = b.k
    rows:
      - [10]
      - [7]

  - name: semi-join-without-a-side
    why: It is a left semi join.
    sql: SELECT v FROM a x SEMI JOIN b ON x.k = b.k
    rows:
      - [20]

  - name: right-semi-join
    why: It keeps the right rows that have a partner.
    sql: SELECT j FROM a RIGHT SEMI JOIN b ON a.k = b.k
    rows:
      - [5]

  - name: natural-join
    why: Columns of one name are the key.
    sql: SELECT v, j FROM a x NATURAL JOIN b
    rows:
      - [20, 5]

  - name: lateral
    why: The subquery reads the row on its left.
    sql: SELECT w FROM a, LATERAL (SELECT a.v + 1 AS w) x
    rows:
      - [11]
      - [21]
      - [8]

  - name: join-in-parentheses
    why: It is the right side of another join.
    sql: SELECT a.v FROM a JOIN (b JOIN a c ON b.k = c.k) ON a.k = b.k
    rows:
      - [20]

  - name: join-without-on
    why: It is a cross join.
    dialect: sqlite
    sql: SELECT count(*) FROM a JOIN b WHERE a.k = b.k
    rows:
      - [1]

  - name: left-join-without-on
    why: Every pair matches.
    dialect: sqlite
    sql: SELECT count(*) FROM a LEFT JOIN b
    rows:
      - [6]

  - name: cross-join-with-on
    why: It is an inner join.
    dialect: mysql
    sql: SELECT v, j FROM a CROSS JOIN b ON a.k = b.k
    rows:
      - [20, 5]

  - name: semi-join-on-an-inequality
    why: Any condition will do.
    sql: SELECT v FROM a LEFT SEMI JOIN b ON a.k = b.k AND a.v > b.j
    rows:
      - [20]

  - name: full-join-on-an-inequality
    why: Any condition will do.
    sql: SELECT v, j FROM a FULL OUTER JOIN b ON a.v < b.j
    rows:
      - [10, null]
      - [20, null]
      - [7, null]
      - [null, 5]
      - [null, 6]

  - name: join-hint
    why: It changes no row.
    dialect: doris
    sql: SELECT v FROM a JOIN [shuffle] b ON a.k = b.k
    rows:
      - [20]

  - name: null-safe-operator
    why: NULL equals NULL under it.
    sql: SELECT v FROM a WHERE k <=> NULL
    rows:
      - [7]

  - name: is-distinct-from
    why: NULL differs from 1 under it.
    sql: SELECT v FROM a WHERE k IS DISTINCT FROM 1
    rows:
      - [20]
      - [7]

  - name: is-between-values
    why: It is equality that is never unknown.
    dialect: sqlite
    sql: SELECT v FROM a WHERE k IS NOT 1
    rows:
      - [20]
      - [7]

  - name: is-not-true
    why: Unknown is not true.
    sql: SELECT v FROM a WHERE (k = 1) IS NOT TRUE
    rows:
      - [20]
      - [7]

  - name: double-equals
    why: It is another spelling of equality.
    dialect: sqlite
    sql: SELECT v FROM a WHERE k == 1
    rows:
      - [10]

  - name: div
    why: It drops the fraction.
    dialect: mysql
    sql: SELECT v DIV 4 FROM a
    rows:
      - [2]
      - [5]
      - [1]

  - name: concat-operator
    why: It joins text.
    sql: SELECT s || '1' FROM words
    rows:
      - ["Ab1"]
      - ["71"]

  - name: double-colon-cast
    why: It is a cast.
    sql: SELECT '7'::INT FROM b
    rows:
      - [7]
      - [7]

  - name: ilike
    why: It ignores letter case.
    sql: SELECT s FROM words WHERE s ILIKE 'AB'
    rows:
      - ["Ab"]

  - name: substring-with-from
    why: FROM and FOR stand for the commas.
    sql: SELECT substring(s FROM 2 FOR 1) FROM words
    rows:
      - ["b"]
      - [""]

  - name: double-as-a-type
    why: It is DOUBLE PRECISION.
    sql: SELECT CAST(v AS DOUBLE) / 4 FROM a WHERE k = 1
    rows:
      - [2.5]

  - name: greater-than-all
    why: It compares with every row.
    sql: SELECT v FROM a WHERE v > ALL (SELECT j + 1 FROM b)
    rows:
      - [10]
      - [20]

  - name: row-value
    why: It compares field by field.
    sql: SELECT v FROM a WHERE (k, v) IN ((1, 10), (2, 21))
    rows:
      - [10]

  - name: row-value-in-a-subquery
    why: It compares field by field.
    sql: SELECT j FROM b WHERE (j, k) IN (SELECT 5, k FROM a WHERE k = 2)
    rows:
      - [5]

  - name: empty-in-list
    why: Nothing is in it, not even NULL.
    dialect: sqlite
    sql: SELECT v FROM a WHERE k NOT IN ()
    rows:
      - [10]
      - [20]
      - [7]

  - name: values-as-a-query
    why: It is a table.
    sql: SELECT count(*) FROM (VALUES (1), (2)) x
    rows:
      - [2]

  - name: column-names-after-an-alias
    why: They rename the subquery's columns.
    sql: SELECT w FROM (SELECT v FROM a) x (w)
    rows:
      - [10]
      - [20]
      - [7]

  - name: subquery-without-an-alias
    why: It needs none.
    dialect: sqlite
    sql: SELECT v FROM (SELECT v FROM a)
    rows:
      - [10]
      - [20]
      - [7]

  - name: intersect
    why: It keeps the common rows.
    sql: SELECT k FROM a INTERSECT SELECT k FROM b
    rows:
      - [2]

  - name: except-all
    why: It subtracts counts.
    sql: SELECT k FROM a EXCEPT ALL SELECT k FROM b
    rows:
      - [1]
      - [null]

  - name: operands-in-parentheses
    why: Each may have its own LIMIT.
    sql: "(SELECT v FROM a ORDER BY v LIMIT 1) UNION ALL (SELECT j FROM b)"
    rows:
      - [7]
      - [5]
      - [6]

  - name: rollup
    why: It adds a total.
    sql: SELECT k, count(*) FROM b GROUP BY ROLLUP (k)
    rows:
      - [2, 1]
      - [3, 1]
      - [null, 2]

  - name: cube
    why: It adds every subtotal.
    sql: SELECT j, k, count(*) FROM b GROUP BY CUBE (j, k)
    rows:
      - [5, 2, 1]
      - [6, 3, 1]
      - [5, null, 1]
      - [6, null, 1]
      - [null, 2, 1]
      - [null, 3, 1]
      - [null, null, 2]

  - name: grouping-sets
    why: Each set is grouped on its own.
    sql: SELECT j, k, count(*) FROM b GROUP BY GROUPING SETS ((j), (k))
    rows:
      - [5, null, 1]
      - [6, null, 1]
      - [null, 2, 1]
      - [null, 3, 1]

  - name: with-rollup
    why: It adds a total.
    dialect: mysql
    sql: SELECT k, count(*) FROM b GROUP BY k WITH ROLLUP
    rows:
      - [2, 1]
      - [3, 1]
      - [null, 2]

  - name: aggregate-filter
    why: It hides rows from one aggregate.
    sql: SELECT count(*) FILTER (WHERE v > 7) FROM a
    rows:
      - [2]

  - name: nulls-last
    why: It overrules the dialect's order.
    sql: SELECT k FROM a ORDER BY k NULLS LAST
    rows:
      - [1]
      - [2]
      - [null]

  - name: fetch-first
    why: It is a LIMIT.
    sql: SELECT v FROM a ORDER BY v FETCH FIRST 1 ROWS ONLY
    rows:
      - [7]

  - name: fetch-with-ties
    why: It finishes the tie.
    sql: SELECT v FROM a ORDER BY v % 2 FETCH FIRST 1 ROWS WITH TIES
    rows:
      - [10]
      - [20]

  - name: limit-and-offset
    why: The offset comes off first.
    sql: SELECT v FROM a ORDER BY v LIMIT 1 OFFSET 2
    rows:
      - [20]

  - name: limit-with-a-comma
    why: The offset is written first.
    dialect: mysql
    sql: SELECT v FROM a ORDER BY v LIMIT 2, 1
    rows:
      - [20]

  - name: offset-without-limit
    why: It keeps all the rest.
    sql: SELECT v FROM a ORDER BY v OFFSET 1
    rows:
      - [10]
      - [20]

  - name: subquery-as-limit
    why: Its value is the count.
    sql: SELECT v FROM a ORDER BY v LIMIT (SELECT min(k) FROM b)
    rows:
      - [7]
      - [10]

  - name: cluster-by
    why: It keeps every row.
    dialect: hive
    sql: SELECT j FROM b CLUSTER BY j
    rows:
      - [5]
      - [6]

  - name: string-as-alias
    why: A string may name a column.
    dialect: mysql
    sql: SELECT j AS 'n' FROM b
    columns: [n]
    rows: [[5], [6]]

  - name: string-as-alias-without-as
    why: DuckDB takes a string for a name only after AS.
    dialect: duckdb
    sql: SELECT j + 1 'n' FROM b
    error: syntax

  - name: with-column-names
    why: A WITH table may name its columns.
    sql: WITH t (n) AS (SELECT j FROM b) SELECT n FROM t
    rows: [[5], [6]]

  - name: key-beside-a-rollup
    why: The plain key is in every set.
    sql: SELECT j, k, count(*) FROM b GROUP BY j, ROLLUP (k)
    rows: [[5, 2, 1], [6, 3, 1], [5, null, 1], [6, null, 1]]

  - name: keys-before-grouping-sets
    why: Hive lists the keys, and then the sets of them.
    dialect: hive
    sql: SELECT j, k, count(*) FROM b GROUP BY j, k GROUPING SETS ((j), (k))
    rows: [[5, null, 1], [6, null, 1], [null, 2, 1], [null, 3, 1]]
