suite: Inner joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: Each pair of equal keys gives one row, and two NULL keys are not equal.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40]]

  - name: null-safe-keys
    why: Null-safe equality pairs the two NULL keys.
    sql: SELECT a, b FROM l JOIN r ON l.k IS NOT DISTINCT FROM r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: two-keys
    why: Both keys must be equal, and a NULL in either one rules the pair out.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k AND a = b
    rows: [[10, 10]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: on-tests-left
    why: A condition on the left table removes its rows, as it would in WHERE.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k AND a > 20
    rows: [[25, 22], [25, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: on-tests-right
    why: A right row for which the condition is FALSE or UNKNOWN is no partner.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k AND b > 20
    rows: [[20, 22], [25, 22]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: on-compares-both-sides
    why: A condition beside the key is checked on each pair.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k AND a < b
    rows: [[20, 22]]

  - name: where-tests-left
    why: WHERE on the left table removes all pairs of the rows that fail.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k WHERE a > 20
    rows: [[25, 22], [25, null]]

  - name: where-tests-right
    why: WHERE drops the pairs for which it is UNKNOWN.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k WHERE b > 20
    rows: [[20, 22], [25, 22]]

  - name: where-finds-nulls
    why: With no padding, IS NULL finds stored NULLs alone.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k WHERE a IS NULL OR b IS NULL
    rows: [[20, null], [25, null]]

  - name: where-or-spans-both-sides
    why: An OR over both tables is decided on the pair, not on either table alone.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k WHERE a = 30 OR b = 35 OR b = 10
    rows: [[10, 10]]

  - name: range-condition
    why: A range condition pairs a row with every smaller key, and never with NULL.
    sql: SELECT a, b FROM l JOIN r ON l.k > r.k
    rows: [[20, 10], [25, 10], [30, 10], [30, 22], [30, null]]
    rejects:
      - [[10, 10], [20, 10], [20, 22], [20, null], [25, 10], [25, 22], [25, null], [30, 10],
         [30, 22], [30, null]]

  - name: or-of-equalities
    why: A pair that satisfies both branches appears once, and UNKNOWN OR TRUE matches.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k OR a = b
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: computed-keys
    why: A key may be an expression, and the output shows the columns, not the key.
    sql: SELECT a, b FROM l JOIN r ON l.k + 1 = r.k
    rows: [[10, 22], [10, null], [30, 35]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: on-false
    why: A condition that is always false gives no pairs.
    sql: SELECT a, b FROM l JOIN r ON 1 = 0
    rows: []

  - name: identical-rows
    why: Identical rows are separate partners.
    sql: SELECT a, c FROM l JOIN twins ON l.k = twins.k
    rows: [[20, 7], [20, 7], [25, 7], [25, 7]]
    rejects:
      - [[20, 7], [25, 7]]

  - name: empty-right
    why: An empty right table leaves no pairs.
    sql: SELECT a, d FROM l JOIN no_rows ON l.k = no_rows.k
    rows: []

  - name: empty-left
    why: An empty left table leaves no pairs.
    sql: SELECT d, b FROM no_rows JOIN r ON no_rows.k = r.k
    rows: []

  - name: only-null-keys
    why: Inputs that hold only NULL keys give no pairs.
    sql: |
      SELECT a, b FROM (SELECT * FROM l WHERE k IS NULL) AS l
      JOIN (SELECT * FROM r WHERE k IS NULL) AS r ON l.k = r.k
    rows: []
    rejects:
      - [[40, 40]]

  - name: not-equal
    why: <> pairs different keys, and is UNKNOWN for a NULL key.
    sql: SELECT a, c FROM l INNER JOIN twins ON l.k <> twins.k WHERE c = 7
    rows: [[10, 7], [10, 7], [30, 7], [30, 7]]
    rejects:
      - [[10, 7], [10, 7], [30, 7], [30, 7], [40, 7], [40, 7]]

  - name: between
    why: A band join includes both bounds.
    sql: SELECT a, b FROM l JOIN r ON b BETWEEN a AND a + 5
    rows: [[10, 10], [20, 22], [30, 35], [40, 40]]
    rejects:
      - [[20, 22]]

  - name: self-join
    why: Two aliases of one table are independent.
    sql: SELECT x.a, y.a FROM l x JOIN l y ON x.k = y.k
    rows: [[10, 10], [20, 20], [20, 25], [25, 20], [25, 25], [30, 30]]
    rejects:
      - [[10, 10], [20, 20], [25, 25], [30, 30], [40, 40]]

  - name: one-column-in-two-keys
    why: A column compared with two others makes those two equal as well.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k AND l.k * 10 = b
    rows: [[10, 10]]

  - name: same-side-equality-is-no-key
    why: An equality within one table is a filter, and leaves a product.
    sql: SELECT a, c FROM l JOIN twins ON l.k * 10 = a AND c = 8
    rows: [[10, 8], [10, 8], [20, 8], [20, 8], [30, 8], [30, 8]]

  - name: key-equal-to-itself
    why: >-
      k = k is not always true: it drops the NULL key.
    sql: SELECT a, c FROM l JOIN twins ON l.k = l.k WHERE a >= 30 AND c = 7
    rows: [[30, 7], [30, 7]]
    rejects:
      - [[30, 7], [30, 7], [40, 7], [40, 7]]

  - name: star-keeps-table-order
    why: A star lists the left table first, whichever side the plan reads first.
    sql: SELECT * FROM twins JOIN l ON l.k = twins.k WHERE a = 20
    rows: [[2, 7, 2, 20], [2, 7, 2, 20]]
    rejects:
      - [[2, 20, 2, 7], [2, 20, 2, 7]]
