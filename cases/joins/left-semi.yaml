suite: Left semi joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: A left row with a partner appears once, however many partners it has.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k
    rows: [[10], [20], [25]]
    rejects:
      - [[10], [20], [20], [25], [25]]

  - name: null-safe-keys
    why: Under <=> the NULL key has a partner.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k <=> r.k
    rows: [[10], [20], [25], [40]]
    rejects:
      - [[10], [20], [25]]

  - name: two-keys
    why: One partner must agree on both keys.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k AND a = b
    rows: [[10]]
    rejects:
      - [[10], [20], [25]]

  - name: on-tests-kept-side
    why: A row that fails its own ON condition has no partner, and is dropped.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k AND a > 20
    rows: [[25]]
    rejects:
      - [[10], [20], [25]]

  - name: on-tests-other-side
    why: The condition limits which rows count as partners.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k AND b > 20
    rows: [[20], [25]]
    rejects:
      - [[10], [20], [25]]

  - name: on-compares-both-sides
    why: A pair that fails or is UNKNOWN must not end the search for a good one.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k AND a > b
    rows: [[25]]
    rejects:
      - [[10], [20], [25]]

  - name: where-tests-kept-side
    why: WHERE filters the rows that have a partner.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k WHERE a < 35 AND a > 10
    rows: [[20], [25]]

  - name: range-condition
    why: Without an equality, a row with many partners still appears once.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k > r.k
    rows: [[20], [25], [30]]
    rejects:
      - [[20], [25], [30], [30], [30]]

  - name: or-of-equalities
    why: A partner through either branch is enough, and through both is not two.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k OR a = b
    rows: [[10], [20], [25], [40]]
    rejects:
      - [[10], [20], [25]]

  - name: identical-rows
    why: Identical kept rows stay as many as they were.
    sql: SELECT c FROM twins LEFT SEMI JOIN r ON twins.k = r.k
    rows: [[7], [7]]
    rejects:
      - [[7]]

  - name: empty-other-side
    why: With no possible partner, no row remains.
    sql: SELECT a FROM l LEFT SEMI JOIN no_rows ON l.k = no_rows.k
    rows: []

  - name: empty-kept-side
    why: An empty kept side gives no rows.
    sql: SELECT d FROM no_rows LEFT SEMI JOIN r ON no_rows.k = r.k
    rows: []

  - name: star-shows-one-table
    why: The result has the columns of the left table alone.
    sql: SELECT * FROM l LEFT SEMI JOIN r ON l.k = r.k
    rows: [[1, 10], [2, 20], [2, 25]]

  - name: aggregate-above
    why: An aggregate sees each kept row once.
    sql: SELECT COUNT(*), SUM(a) FROM l LEFT SEMI JOIN r ON l.k = r.k
    rows: [[3, 55]]
    rejects:
      - [[5, 100]]
