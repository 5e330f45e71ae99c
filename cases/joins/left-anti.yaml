suite: Left anti joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: The left rows without a partner remain, and a NULL key has none.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k
    rows: [[30], [40]]
    rejects:
      - []
      - [[30]]

  - name: null-safe-keys
    why: Under <=> the NULL key has a partner, and so is removed.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k <=> r.k
    rows: [[30]]
    rejects:
      - [[30], [40]]

  - name: two-keys
    why: A row that agrees with others on one key only has no partner.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k AND a = b
    rows: [[20], [25], [30], [40]]
    rejects:
      - [[30], [40]]

  - name: on-tests-kept-side
    why: A row that fails its own ON condition has no partner, and so is kept.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k AND a > 20
    rows: [[10], [20], [30], [40]]
    rejects:
      - [[30], [40]]

  - name: on-tests-other-side
    why: Fewer possible partners mean more rows in the result.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k AND b > 20
    rows: [[10], [30], [40]]
    rejects:
      - [[30], [40]]

  - name: on-compares-both-sides
    why: A row remains if each of its pairs is FALSE or UNKNOWN.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k AND a > b
    rows: [[10], [20], [30], [40]]
    rejects:
      - [[30], [40]]

  - name: where-tests-kept-side
    why: WHERE removes rows, where the same condition in ON would keep them.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k WHERE a < 35 AND a > 10
    rows: [[30]]
    rejects:
      - [[10], [30], [40]]

  - name: range-condition
    why: Without an equality, the rows that no pair satisfies remain.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k > r.k
    rows: [[10], [40]]
    rejects:
      - [[20], [25], [30], [30], [30]]

  - name: or-of-equalities
    why: A row remains only if neither branch finds a partner.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k OR a = b
    rows: [[30]]
    rejects:
      - [[30], [40]]

  - name: identical-rows
    why: Identical rows without a partner are all kept.
    sql: SELECT c FROM twins LEFT ANTI JOIN r ON twins.k = r.k
    rows: [[8], [8]]
    rejects:
      - [[8]]

  - name: empty-other-side
    why: With no possible partner, every row remains.
    sql: SELECT a FROM l LEFT ANTI JOIN no_rows ON l.k = no_rows.k
    rows: [[10], [20], [25], [30], [40]]
    rejects:
      - []

  - name: empty-kept-side
    why: Unmatched rows of the other side never appear.
    sql: SELECT d FROM no_rows LEFT ANTI JOIN r ON no_rows.k = r.k
    rows: []

  - name: star-shows-one-table
    why: The result has the columns of the left table alone, with no padding.
    sql: SELECT * FROM l LEFT ANTI JOIN r ON l.k = r.k
    rows: [[3, 30], [null, 40]]

  - name: aggregate-above
    why: An aggregate sees the kept rows, the one with a NULL key included.
    sql: SELECT COUNT(*), SUM(a) FROM l LEFT ANTI JOIN r ON l.k = r.k
    rows: [[2, 70]]
