suite: Cross and comma joins
include: [../tables/two-sides.sql]
cases:
  - name: every-pair
    why: A cross join has a row for each pair, NULL keys and identical rows included.
    sql: SELECT a, c FROM l CROSS JOIN twins WHERE a >= 30
    rows: [[30, 7], [30, 7], [30, 8], [30, 8], [40, 7], [40, 7], [40, 8], [40, 8]]
    rejects:
      - [[30, 7], [30, 8], [40, 7], [40, 8]]

  - name: comma-is-a-cross-join
    why: Three tables in a list give the product of their sizes.
    sql: SELECT COUNT(*) FROM l, r, twins
    rows: [[100]]

  - name: equality-in-where
    why: An equality in WHERE makes an inner join of the product.
    sql: SELECT a, b FROM l, r WHERE l.k = r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [40, 40]]

  - name: empty-right
    why: A product with an empty table is empty.
    sql: SELECT a FROM l CROSS JOIN no_rows
    rows: []
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: empty-left
    why: An empty table empties the product even if none of its columns is read.
    sql: SELECT COUNT(*) FROM no_rows, r
    rows: [[0]]
    rejects:
      - [[5]]

  - name: aggregate-of-nothing-is-one-row
    why: An aggregate over an empty table is one row, so the product keeps the other side.
    sql: SELECT a, n FROM l CROSS JOIN (SELECT COUNT(*) AS n FROM no_rows) AS s
    rows: [[10, 0], [20, 0], [25, 0], [30, 0], [40, 0]]
    rejects:
      - []

  - name: filter-on-each-side
    why: Conditions on single tables shrink the product but do not join it.
    sql: SELECT a, b FROM l, r WHERE a < 25 AND b > 30
    rows: [[10, 35], [10, 40], [20, 35], [20, 40]]

  - name: keys-only-through-the-last-table
    why: The first two tables share no condition; the third links them.
    sql: SELECT a, b, c FROM l, r, twins WHERE l.k = twins.k AND r.k = twins.k AND b > 0
    rows: [[20, 22, 7], [20, 22, 7], [25, 22, 7], [25, 22, 7]]

  - name: cycle-of-conditions
    why: The condition that closes a cycle is checked as well.
    sql: SELECT x.a, b, y.a FROM l x, r, l y WHERE x.k = r.k AND r.k = y.k AND y.a = x.a
    rows: [[10, 10, 10], [20, 22, 20], [20, null, 20], [25, 22, 25], [25, null, 25]]
    rejects:
      - [[10, 10, 10], [20, 22, 20], [20, 22, 25], [20, null, 20], [20, null, 25], [25, 22, 20],
         [25, 22, 25], [25, null, 20], [25, null, 25]]

  - name: common-key-in-each-or-branch
    why: A key shared by all branches of an OR may be pulled out, but the rest must stay.
    sql: SELECT a, b FROM l, r WHERE (l.k = r.k AND a = 10) OR (l.k = r.k AND b IS NULL)
    rows: [[10, 10], [20, null], [25, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null]]

  - name: key-in-only-one-or-branch
    why: A key in one branch of an OR does not restrict the other.
    sql: SELECT a, b FROM l, r WHERE (l.k = r.k AND a = 10) OR (a = 30 AND b = 35)
    rows: [[10, 10], [30, 35]]
    rejects:
      - [[10, 10]]

  - name: join-binds-tighter-than-comma
    why: The RIGHT JOIN is done first, so its padded rows are multiplied by the first table.
    sql: SELECT c, a, b FROM twins, l RIGHT JOIN r ON l.k = r.k WHERE b = 35
    rows: [[7, null, 35], [7, null, 35], [8, null, 35], [8, null, 35]]
    rejects:
      - [[null, null, 35]]

  - name: cross-join-associates-left
    why: Unlike a comma, CROSS JOIN is inside the RIGHT JOIN, which pads it as a whole.
    sql: SELECT c, a, b FROM twins CROSS JOIN l RIGHT JOIN r ON l.k = r.k WHERE b = 35
    rows: [[null, null, 35]]
    rejects:
      - [[7, null, 35], [7, null, 35], [8, null, 35], [8, null, 35]]

  - name: empty-table-before-comma-and-right-join
    why: The empty table multiplies the finished RIGHT JOIN, and leaves nothing.
    sql: SELECT COUNT(*) FROM no_rows, l RIGHT JOIN r ON l.k = r.k
    rows: [[0]]
    rejects:
      - [[5]]
