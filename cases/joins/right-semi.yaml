suite: Right semi joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: A right row with a partner appears once, however many partners it has.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k
    rows: [[10], [22], [null]]
    rejects:
      - [[10], [22], [22], [null], [null]]

  - name: null-safe-keys
    why: Under <=> the NULL key has a partner.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k <=> r.k
    rows: [[10], [22], [40], [null]]
    rejects:
      - [[10], [22], [null]]

  - name: two-keys
    why: One partner must agree on both keys.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k AND a = b
    rows: [[10]]
    rejects:
      - [[10], [22], [null]]

  - name: on-tests-kept-side
    why: A row that fails its own ON condition has no partner, and is dropped.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k AND b > 20
    rows: [[22]]
    rejects:
      - [[10], [22], [null]]

  - name: on-tests-other-side
    why: The condition limits which rows count as partners.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k AND a > 20
    rows: [[22], [null]]
    rejects:
      - [[10], [22], [null]]

  - name: on-compares-both-sides
    why: A pair that fails or is UNKNOWN must not end the search for a good one.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k AND a > b
    rows: [[22]]
    rejects:
      - [[10], [22], [null]]

  - name: where-tests-kept-side
    why: WHERE filters the rows that have a partner.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k WHERE b < 35 AND b > 10
    rows: [[22]]

  - name: range-condition
    why: Without an equality, a row with many partners still appears once.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k > r.k
    rows: [[10], [22], [null]]
    rejects:
      - [[10], [10], [10], [22], [null]]

  - name: or-of-equalities
    why: A partner through either branch is enough, and through both is not two.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k OR a = b
    rows: [[10], [22], [40], [null]]
    rejects:
      - [[10], [22], [null]]

  - name: identical-rows
    why: Identical kept rows stay as many as they were.
    sql: SELECT c FROM l RIGHT SEMI JOIN twins ON twins.k = l.k
    rows: [[7], [7]]
    rejects:
      - [[7]]

  - name: empty-other-side
    why: With no possible partner, no row remains.
    sql: SELECT b FROM no_rows RIGHT SEMI JOIN r ON r.k = no_rows.k
    rows: []

  - name: empty-kept-side
    why: An empty kept side gives no rows.
    sql: SELECT d FROM l RIGHT SEMI JOIN no_rows ON no_rows.k = l.k
    rows: []

  - name: star-shows-one-table
    why: The result has the columns of the right table alone.
    sql: SELECT * FROM l RIGHT SEMI JOIN r ON l.k = r.k
    rows: [[1, 10], [2, 22], [2, null]]

  - name: aggregate-above
    why: An aggregate sees each kept row once.
    sql: SELECT COUNT(*), SUM(b) FROM l RIGHT SEMI JOIN r ON l.k = r.k
    rows: [[3, 32]]
    rejects:
      - [[5, 54]]
