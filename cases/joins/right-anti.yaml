suite: Right anti joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: The right rows without a partner remain, and a NULL key has none.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k
    rows: [[35], [40]]
    rejects:
      - []
      - [[35]]

  - name: null-safe-keys
    why: Under <=> the NULL key has a partner, and so is removed.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k <=> r.k
    rows: [[35]]
    rejects:
      - [[35], [40]]

  - name: two-keys
    why: A row that agrees with others on one key only has no partner.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k AND a = b
    rows: [[22], [35], [40], [null]]
    rejects:
      - [[35], [40]]

  - name: on-tests-kept-side
    why: A row that fails its own ON condition has no partner, and so is kept.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k AND b > 20
    rows: [[10], [35], [40], [null]]
    rejects:
      - [[35], [40]]

  - name: on-tests-other-side
    why: Fewer possible partners mean more rows in the result.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k AND a > 20
    rows: [[10], [35], [40]]
    rejects:
      - [[35], [40]]

  - name: on-compares-both-sides
    why: A row remains if each of its pairs is FALSE or UNKNOWN.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k AND a > b
    rows: [[10], [35], [40], [null]]
    rejects:
      - [[35], [40]]

  - name: where-tests-kept-side
    why: WHERE removes rows, where the same condition in ON would keep them.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k WHERE b < 40
    rows: [[35]]
    rejects:
      - [[35], [40], [null]]

  - name: range-condition
    why: Without an equality, the rows that no pair satisfies remain.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k > r.k
    rows: [[35], [40]]
    rejects:
      - [[10], [10], [10], [22], [null]]

  - name: or-of-equalities
    why: A row remains only if neither branch finds a partner.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k OR a = b
    rows: [[35]]
    rejects:
      - [[35], [40]]

  - name: identical-rows
    why: Identical rows without a partner are all kept.
    sql: SELECT c FROM l RIGHT ANTI JOIN twins ON twins.k = l.k
    rows: [[8], [8]]
    rejects:
      - [[8]]

  - name: empty-other-side
    why: With no possible partner, every row remains.
    sql: SELECT b FROM no_rows RIGHT ANTI JOIN r ON r.k = no_rows.k
    rows: [[10], [22], [35], [40], [null]]
    rejects:
      - []

  - name: empty-kept-side
    why: Unmatched rows of the other side never appear.
    sql: SELECT d FROM l RIGHT ANTI JOIN no_rows ON no_rows.k = l.k
    rows: []

  - name: star-shows-one-table
    why: The result has the columns of the right table alone, with no padding.
    sql: SELECT * FROM l RIGHT ANTI JOIN r ON l.k = r.k
    rows: [[4, 35], [null, 40]]

  - name: aggregate-above
    why: An aggregate sees the kept rows, the one with a NULL key included.
    sql: SELECT COUNT(*), SUM(b) FROM l RIGHT ANTI JOIN r ON l.k = r.k
    rows: [[2, 75]]
