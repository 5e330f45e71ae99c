suite: Right joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: A right row without a partner is padded, also one whose key is NULL.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40], [null, 35]]

  - name: null-safe-keys
    why: The right NULL key finds a partner, so only key 4 is padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k IS NOT DISTINCT FROM r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40], [null, 35]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]

  - name: two-keys
    why: A right row that agrees on one key only is padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k AND a = b
    rows: [[10, 10], [null, 22], [null, 35], [null, 40], [null, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]

  - name: on-tests-left
    why: The condition limits the partners, and a right row left with none is padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k AND a > 20
    rows: [[25, 22], [25, null], [null, 10], [null, 35], [null, 40]]
    rejects:
      - [[25, 22], [25, null]]
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]

  - name: on-tests-right
    why: A right row for which ON is FALSE or UNKNOWN loses its partners but stays.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k AND b > 20
    rows: [[20, 22], [25, 22], [null, 10], [null, 35], [null, 40], [null, null]]
    rejects:
      - [[20, 22], [25, 22], [null, 35], [null, 40]]
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]

  - name: on-compares-both-sides
    why: A right row whose pairs all fail is padded once, and one with a good pair not at all.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k AND a < b
    rows: [[20, 22], [null, 10], [null, 35], [null, 40], [null, null]]
    rejects:
      - [[20, 22]]

  - name: where-tests-left
    why: WHERE on the padded side is UNKNOWN for padded rows, which leaves an inner join.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k WHERE a > 20
    rows: [[25, 22], [25, null]]
    rejects:
      - [[25, 22], [25, null], [null, 10], [null, 35], [null, 40]]

  - name: where-tests-right
    why: WHERE removes right rows, and those that pass are still padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k WHERE b > 20
    rows: [[20, 22], [25, 22], [null, 35], [null, 40]]
    rejects:
      - [[20, 22], [25, 22], [null, 10], [null, 35], [null, 40], [null, null]]

  - name: where-finds-nulls
    why: IS NULL is TRUE for padding and for stored NULLs, so the join must stay outer.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k WHERE a IS NULL OR b IS NULL
    rows: [[20, null], [25, null], [null, 35], [null, 40]]
    rejects:
      - [[20, null], [25, null]]

  - name: where-or-spans-both-sides
    why: A padded row passes through the branch that reads the right table.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k WHERE a = 30 OR b = 35 OR b = 10
    rows: [[10, 10], [null, 35]]
    rejects:
      - [[10, 10]]

  - name: where-hides-padding-in-coalesce
    why: COALESCE gives padding a value, so this WHERE does not make the join inner.
    sql: |
      SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k
      WHERE COALESCE(a, 0) + COALESCE(b, 0) BETWEEN 30 AND 40
    rows: [[null, 35], [null, 40]]
    rejects:
      - []

  - name: range-condition
    why: Without an equality, right rows with no larger key are still padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k > r.k
    rows: [[20, 10], [25, 10], [30, 10], [30, 22], [30, null], [null, 35], [null, 40]]
    rejects:
      - [[10, 10], [20, 10], [20, 22], [20, null], [25, 10], [25, 22], [25, null], [30, 10],
         [30, 22], [30, null], [null, 35], [null, 40]]

  - name: or-of-equalities
    why: A right row is padded only if neither branch finds a partner.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k OR a = b
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40], [null, 35]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]

  - name: computed-keys
    why: A right row that no computed key reaches is padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k + 1 = r.k
    rows: [[10, 22], [10, null], [30, 35], [null, 10], [null, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [null, 35], [null, 40]]

  - name: on-false
    why: A condition that is always false pads every right row.
    sql: SELECT a, b FROM l RIGHT JOIN r ON 1 = 0
    rows: [[null, 10], [null, 22], [null, 35], [null, 40], [null, null]]
    rejects:
      - []

  - name: identical-rows
    why: Identical unmatched right rows are each padded.
    sql: SELECT a, c FROM l RIGHT JOIN twins ON l.k = twins.k
    rows: [[20, 7], [20, 7], [25, 7], [25, 7], [null, 8], [null, 8]]
    rejects:
      - [[20, 7], [25, 7], [null, 8]]

  - name: empty-right
    why: An empty preserved side gives no rows, whatever the other holds.
    sql: SELECT a, d FROM l RIGHT JOIN no_rows ON l.k = no_rows.k
    rows: []

  - name: empty-left
    why: An empty left table pads every right row.
    sql: SELECT d, b FROM no_rows RIGHT JOIN r ON no_rows.k = r.k
    rows: [[null, 10], [null, 22], [null, 35], [null, 40], [null, null]]
    rejects:
      - []

  - name: only-null-keys
    why: >-
      A preserved side with only NULL keys is not empty: its rows are padded.
    sql: |
      SELECT a, b FROM (SELECT * FROM l WHERE k IS NULL) AS l
      RIGHT JOIN (SELECT * FROM r WHERE k IS NULL) AS r ON l.k = r.k
    rows: [[null, 40]]
    rejects:
      - [[40, 40]]

  - name: unmatched-rows-by-null-key
    why: Testing the left key for NULL finds exactly the right rows without a partner.
    sql: SELECT b FROM l RIGHT JOIN r ON l.k = r.k WHERE l.k IS NULL
    rows: [[35], [40]]
    rejects:
      - [[10], [22], [35], [40], [null]]

  - name: star-keeps-table-order
    why: Running it as a LEFT JOIN with the sides swapped must not swap the columns.
    sql: SELECT * FROM l RIGHT OUTER JOIN r ON l.k = r.k WHERE b = 35
    rows: [[null, null, 4, 35]]
    rejects:
      - [[4, 35, null, null]]

  - name: padded-key-is-null
    why: The left key of a padded row is NULL, not a copy of the right key.
    sql: SELECT l.k, r.k FROM l RIGHT JOIN r ON l.k = r.k WHERE b > 30
    rows: [[null, 4], [null, null]]
    rejects:
      - [[4, 4], [null, null]]

  - name: on-true-with-empty-left
    why: >-
      ON TRUE is no cross join: with no left rows the right ones are padded.
    sql: SELECT d, b FROM no_rows RIGHT JOIN r ON 1 = 1
    rows: [[null, 10], [null, 22], [null, 35], [null, 40], [null, null]]
    rejects:
      - []
