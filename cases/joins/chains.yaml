suite: Chains of joins, and parentheses
setup: |
  CREATE TABLE x (a INTEGER);
  INSERT INTO x VALUES (1), (2), (3), (NULL);
  CREATE TABLE y (b INTEGER);
  INSERT INTO y VALUES (1), (2), (4);
  CREATE TABLE z (c INTEGER);
  INSERT INTO z VALUES (1), (3), (4), (5);
cases:
  - name: left-then-inner-on-padded-side
    why: The inner join drops rows that the LEFT JOIN padded.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b JOIN z ON b = c
    rows: [[1, 1, 1]]
    rejects:
      - [[1, 1, 1], [2, null, null], [3, null, null], [null, null, null]]

  - name: left-then-inner-on-preserved-side
    why: An inner join on the preserved side keeps padded rows that have a partner.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b JOIN z ON a = c
    rows: [[1, 1, 1], [3, null, 3]]
    rejects:
      - [[1, 1, 1]]

  - name: left-of-nested-inner
    why: Parentheses do the inner join first, so every row of x stays.
    sql: SELECT a, b, c FROM x LEFT JOIN (y JOIN z ON b = c) ON a = b
    rows: [[1, 1, 1], [2, null, null], [3, null, null], [null, null, null]]
    rejects:
      - [[1, 1, 1]]

  - name: nesting-by-the-order-of-on
    why: Two ON clauses in a row nest the joins without parentheses.
    sql: SELECT a, b, c FROM x LEFT JOIN y JOIN z ON b = c ON a = b
    rows: [[1, 1, 1], [2, null, null], [3, null, null], [null, null, null]]
    rejects:
      - [[1, 1, 1]]

  - name: left-then-left-through-padding
    why: A padded key matches nothing in the next join.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b LEFT JOIN z ON b = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, null], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, 3], [null, null, null]]

  - name: left-then-left-from-the-first
    why: Each LEFT JOIN on the first table pads on its own.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b LEFT JOIN z ON a = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, 3], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, null], [null, null, null]]

  - name: second-on-accepts-padding
    why: An ON that is TRUE for NULL lets padded rows match, so the joins cannot be regrouped.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b LEFT JOIN z ON COALESCE(b, 5) = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, 5], [null, null, 5]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, null], [null, null, null]]

  - name: nested-left-pads-last
    why: Inside parentheses the same ON never sees the outer padding.
    sql: SELECT a, b, c FROM x LEFT JOIN (y LEFT JOIN z ON COALESCE(b, 5) = c) ON a = b
    rows: [[1, 1, 1], [2, 2, null], [3, null, null], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, 5], [null, null, 5]]

  - name: inner-then-right
    why: The RIGHT JOIN pads both earlier tables, though one of them has the key.
    sql: SELECT a, b, c FROM x JOIN y ON a = b RIGHT JOIN z ON b = c
    rows: [[1, 1, 1], [null, null, 3], [null, null, 4], [null, null, 5]]
    rejects:
      - [[1, 1, 1]]

  - name: inner-of-nested-right
    why: An inner join outside the parentheses drops the padded rows.
    sql: SELECT a, b, c FROM x JOIN (y RIGHT JOIN z ON b = c) ON a = b
    rows: [[1, 1, 1]]
    rejects:
      - [[1, 1, 1], [null, null, 3], [null, null, 4], [null, null, 5]]

  - name: inner-then-full
    why: The FULL JOIN preserves the result of the inner join, not its inputs.
    sql: SELECT a, b, c FROM x JOIN y ON a = b FULL JOIN z ON b = c
    rows: [[1, 1, 1], [2, 2, null], [null, null, 3], [null, null, 4], [null, null, 5]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, null], [null, 4, 4], [null, null, 3], [null, null, 5],
         [null, null, null]]

  - name: left-then-right
    why: >-
      The last join decides which rows survive: all of z, and no others.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b RIGHT JOIN z ON a = c
    rows: [[1, 1, 1], [3, null, 3], [null, null, 4], [null, null, 5]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, 3], [null, null, 4], [null, null, 5],
         [null, null, null]]

  - name: left-then-full
    why: Rows padded by the first join are preserved by the second.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b FULL JOIN z ON b = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, null], [null, null, 3], [null, null, 4],
           [null, null, 5], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [null, null, 3], [null, null, 4], [null, null, 5]]

  - name: right-then-inner
    why: A row with x padded can still join through y.
    sql: SELECT a, b, c FROM x RIGHT JOIN y ON a = b JOIN z ON b = c
    rows: [[1, 1, 1], [null, 4, 4]]
    rejects:
      - [[1, 1, 1]]

  - name: right-then-left
    why: The middle table is preserved by both joins.
    sql: SELECT a, b, c FROM x RIGHT JOIN y ON a = b LEFT JOIN z ON b = c
    rows: [[1, 1, 1], [2, 2, null], [null, 4, 4]]
    rejects:
      - [[1, 1, 1], [2, 2, null]]

  - name: right-then-right
    why: A row can be padded once or twice.
    sql: SELECT a, b, c FROM x RIGHT JOIN y ON a = b RIGHT JOIN z ON b = c
    rows: [[1, 1, 1], [null, 4, 4], [null, null, 3], [null, null, 5]]
    rejects:
      - [[1, 1, 1], [null, null, 3], [null, null, 4], [null, null, 5]]

  - name: full-then-inner
    why: An inner join on y drops the rows that only x has, and keeps those that only y has.
    sql: SELECT a, b, c FROM x FULL JOIN y ON a = b JOIN z ON b = c
    rows: [[1, 1, 1], [null, 4, 4]]
    rejects:
      - [[1, 1, 1]]

  - name: full-then-left
    why: A LEFT JOIN keeps all that the FULL JOIN made.
    sql: SELECT a, b, c FROM x FULL JOIN y ON a = b LEFT JOIN z ON a = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, 3], [null, 4, null], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, 3], [null, null, null]]

  - name: full-then-full-on-one-key
    why: Key 4 appears twice, because z is compared with x alone.
    sql: SELECT a, b, c FROM x FULL JOIN y ON a = b FULL JOIN z ON a = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, 3], [null, 4, null], [null, null, 4], [null, null, 5],
           [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, 3], [null, 4, 4], [null, null, 5], [null, null, null]]

  - name: full-then-full-on-merged-key
    why: Comparing with the merged key gives one row for each key.
    sql: SELECT a, b, c FROM x FULL JOIN y ON a = b FULL JOIN z ON COALESCE(a, b) = c
    rows: [[1, 1, 1], [2, 2, null], [3, null, 3], [null, 4, 4], [null, null, 5], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, 3], [null, 4, null], [null, null, 4], [null, null, 5],
         [null, null, null]]

  - name: full-of-nested-inner
    why: Rows lost inside the parentheses do not come back as unmatched.
    sql: SELECT a, b, c FROM x FULL JOIN (y JOIN z ON b = c) ON a = b
    rows: [[1, 1, 1], [2, null, null], [3, null, null], [null, 4, 4], [null, null, null]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, null], [null, 4, 4], [null, null, null]]

  - name: on-reads-both-earlier-tables
    why: An ON may compare the new table with any table before it.
    sql: SELECT a, b, c FROM x JOIN y ON a = b LEFT JOIN z ON a + b = c
    rows: [[1, 1, null], [2, 2, 4]]

  - name: later-on-does-not-filter-earlier-join
    why: A LEFT JOIN's ON that reads only earlier tables removes none of their rows.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b LEFT JOIN z ON b = 2 AND c = 5
    rows: [[1, 1, null], [2, 2, 5], [3, null, null], [null, null, null]]
    rejects:
      - [[2, 2, 5]]

  - name: later-inner-on-filters-like-where
    why: An inner join's ON sees the padding of the joins before it.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b JOIN z ON b IS NULL AND c = 5
    rows: [[3, null, 5], [null, null, 5]]
    rejects:
      - []

  - name: where-on-the-last-table
    why: Rejecting the last padding also rejects the padding that it depends on.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON a = b LEFT JOIN z ON b = c WHERE c > 0
    rows: [[1, 1, 1]]
    rejects:
      - [[1, 1, 1], [2, 2, null], [3, null, null], [null, null, null]]

  - name: two-nested-joins
    why: Both operands of a join may be joins.
    sql: SELECT x.a, b, c, w.a FROM (x JOIN y ON x.a = b) LEFT JOIN (z JOIN x w ON c = w.a) ON b = c
    rows: [[1, 1, 1, 1], [2, 2, null, null]]

  - name: empty-middle-of-left-joins
    why: A join that matches nothing pads all that hangs on it, and nothing else.
    sql: SELECT a, b, c FROM x LEFT JOIN y ON b > 9 LEFT JOIN z ON c = b OR c = a + 2
    rows: [[1, null, 3], [2, null, 4], [3, null, 5], [null, null, null]]

  - name: semi-then-inner
    why: A semi join filters its left side, which then joins on.
    sql: SELECT a, c FROM x LEFT SEMI JOIN y ON a = b JOIN z ON a <= c AND c < 4
    rows: [[1, 1], [1, 3], [2, 3]]

  - name: left-then-anti
    why: A padded key has no partner, so the anti join keeps its row.
    sql: SELECT a, b FROM x LEFT JOIN y ON a = b LEFT ANTI JOIN z ON b = c
    rows: [[2, 2], [3, null], [null, null]]
    rejects:
      - [[2, 2]]

  - name: semi-then-right
    why: A RIGHT JOIN pads after the semi join has filtered, so that filter is no WHERE.
    sql: SELECT a, c FROM x LEFT SEMI JOIN y ON a = b RIGHT JOIN z ON a = c
    rows: [[1, 1], [null, 3], [null, 4], [null, 5]]
    rejects:
      - [[1, 1]]

  - name: anti-then-semi
    why: Two filtering joins both apply to the first table.
    sql: SELECT a FROM x LEFT ANTI JOIN y ON a = b LEFT SEMI JOIN z ON a = c
    rows: [[3]]
