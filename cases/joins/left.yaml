suite: Left joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: A left row without a partner is padded, also one whose key is NULL.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, 40]]

  - name: null-safe-keys
    why: The left NULL key finds a partner, so only key 3 is padded.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k IS NOT DISTINCT FROM r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: two-keys
    why: A left row that agrees on one key only is padded.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND a = b
    rows: [[10, 10], [20, null], [25, null], [30, null], [40, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: on-tests-left
    why: A left row that fails its own ON condition loses its partners but stays.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND a > 20
    rows: [[10, null], [20, null], [25, 22], [25, null], [30, null], [40, null]]
    rejects:
      - [[25, 22], [25, null], [30, null], [40, null]]
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: on-tests-right
    why: The condition limits the partners, and a left row left with none is padded.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND b > 20
    rows: [[10, null], [20, 22], [25, 22], [30, null], [40, null]]
    rejects:
      - [[20, 22], [25, 22]]
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: on-compares-both-sides
    why: A left row whose pairs all fail is padded once, and one with a good pair not at all.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND a < b
    rows: [[10, null], [20, 22], [25, null], [30, null], [40, null]]
    rejects:
      - [[20, 22]]

  - name: where-tests-left
    why: WHERE removes left rows, and those that pass are still padded.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k WHERE a > 20
    rows: [[25, 22], [25, null], [30, null], [40, null]]
    rejects:
      - [[10, null], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: where-tests-right
    why: WHERE on the padded side is UNKNOWN for padded rows, which leaves an inner join.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k WHERE b > 20
    rows: [[20, 22], [25, 22]]
    rejects:
      - [[10, null], [20, 22], [25, 22], [30, null], [40, null]]

  - name: where-finds-nulls
    why: IS NULL is TRUE for padding and for stored NULLs, so the join must stay outer.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k WHERE a IS NULL OR b IS NULL
    rows: [[20, null], [25, null], [30, null], [40, null]]
    rejects:
      - [[20, null], [25, null]]

  - name: where-or-spans-both-sides
    why: A padded row passes through the branch that reads the left table.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k WHERE a = 30 OR b = 35 OR b = 10
    rows: [[10, 10], [30, null]]
    rejects:
      - [[10, 10]]

  - name: where-hides-padding-in-coalesce
    why: COALESCE gives padding a value, so this WHERE does not make the join inner.
    sql: |
      SELECT a, b FROM l LEFT JOIN r ON l.k = r.k
      WHERE COALESCE(a, 0) + COALESCE(b, 0) BETWEEN 30 AND 40
    rows: [[30, null], [40, null]]
    rejects:
      - []

  - name: range-condition
    why: Without an equality, left rows with no smaller key are still padded.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k > r.k
    rows: [[10, null], [20, 10], [25, 10], [30, 10], [30, 22], [30, null], [40, null]]
    rejects:
      - [[10, 10], [20, 10], [20, 22], [20, null], [25, 10], [25, 22], [25, null], [30, 10],
         [30, 22], [30, null], [40, null]]

  - name: or-of-equalities
    why: A left row is padded only if neither branch finds a partner.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k OR a = b
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: computed-keys
    why: A computed key that is NULL or has no partner leaves its row padded.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k + 1 = r.k
    rows: [[10, 22], [10, null], [20, null], [25, null], [30, 35], [40, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]

  - name: on-false
    why: A condition that is always false pads every left row.
    sql: SELECT a, b FROM l LEFT JOIN r ON 1 = 0
    rows: [[10, null], [20, null], [25, null], [30, null], [40, null]]
    rejects:
      - []

  - name: identical-rows
    why: Identical right rows each repeat the left row.
    sql: SELECT a, c FROM l LEFT JOIN twins ON l.k = twins.k
    rows: [[10, null], [20, 7], [20, 7], [25, 7], [25, 7], [30, null], [40, null]]
    rejects:
      - [[10, null], [20, 7], [25, 7], [30, null], [40, null]]

  - name: empty-right
    why: An empty right table pads every left row.
    sql: SELECT a, d FROM l LEFT JOIN no_rows ON l.k = no_rows.k
    rows: [[10, null], [20, null], [25, null], [30, null], [40, null]]
    rejects:
      - []

  - name: empty-left
    why: An empty preserved side gives no rows, whatever the other holds.
    sql: SELECT d, b FROM no_rows LEFT JOIN r ON no_rows.k = r.k
    rows: []

  - name: only-null-keys
    why: A right side with only NULL keys acts like an empty one.
    sql: |
      SELECT a, b FROM (SELECT * FROM l WHERE k IS NULL) AS l
      LEFT JOIN (SELECT * FROM r WHERE k IS NULL) AS r ON l.k = r.k
    rows: [[40, null]]
    rejects:
      - [[40, 40]]

  - name: unmatched-rows-by-null-key
    why: Testing the right key for NULL finds exactly the left rows without a partner.
    sql: SELECT a FROM l LEFT JOIN r ON l.k = r.k WHERE r.k IS NULL
    rows: [[30], [40]]
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: on-tests-right-for-null
    why: In ON, IS NULL sees stored NULLs only, because padding comes later.
    sql: SELECT a, r.k FROM l LEFT OUTER JOIN r ON l.k = r.k AND b IS NULL
    rows: [[10, null], [20, 2], [25, 2], [30, null], [40, null]]
    rejects:
      - [[20, 2], [25, 2], [30, null], [40, null]]

  - name: unused-right-side-still-multiplies
    why: The join cannot be dropped just because no right column is selected.
    sql: SELECT a FROM l LEFT JOIN r ON l.k = r.k
    rows: [[10], [20], [20], [25], [25], [30], [40]]
    rejects:
      - [[10], [20], [25], [30], [40]]

  - name: on-true-with-empty-right
    why: >-
      ON TRUE is no cross join: with no right rows the left ones are padded.
    sql: SELECT a, d FROM l LEFT JOIN no_rows ON 1 = 1
    rows: [[10, null], [20, null], [25, null], [30, null], [40, null]]
    rejects:
      - []

  - name: constant-on-the-key-stays-on-its-side
    why: l.k = 2 in ON may narrow the right table, but never the left.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND l.k = 2
    rows: [[10, null], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null]]
    rejects:
      - [[20, 22], [20, null], [25, 22], [25, null]]
