suite: Full joins
include: [../tables/two-sides.sql]
cases:
  - name: equal-keys
    why: Unmatched rows of both sides are padded, and the two NULL keys stay apart.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 35],
           [null, 40]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, 40], [null, 35]]

  - name: null-safe-keys
    why: The NULL keys make one row instead of two padded ones.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k IS NOT DISTINCT FROM r.k
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, 40], [null, 35]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 35],
         [null, 40]]

  - name: two-keys
    why: Rows that agree on one key only are padded separately.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k AND a = b
    rows: [[10, 10], [20, null], [25, null], [30, null], [40, null], [null, 22], [null, 35],
           [null, 40], [null, null]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 35],
         [null, 40]]

  - name: on-tests-left
    why: A left row that fails ON is padded, and so is the partner that it would have had.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k AND a > 20
    rows: [[10, null], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 10],
           [null, 35], [null, 40]]
    rejects:
      - [[25, 22], [25, null], [30, null], [40, null]]
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 35],
         [null, 40]]

  - name: on-tests-right
    why: A right row that fails ON is padded, and so is the partner that it would have had.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k AND b > 20
    rows: [[10, null], [20, 22], [25, 22], [30, null], [40, null], [null, 10], [null, 35],
           [null, 40], [null, null]]
    rejects:
      - [[20, 22], [25, 22], [null, 35], [null, 40]]
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 35],
         [null, 40]]

  - name: on-compares-both-sides
    why: A row counts as matched only after the whole condition has held.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k AND a < b
    rows: [[10, null], [20, 22], [25, null], [30, null], [40, null], [null, 10], [null, 35],
           [null, 40], [null, null]]
    rejects:
      - [[20, 22]]

  - name: where-tests-left
    why: WHERE on the left table drops the right-only rows, which leaves a LEFT JOIN.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k WHERE a > 20
    rows: [[25, 22], [25, null], [30, null], [40, null]]
    rejects:
      - [[10, null], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 10],
         [null, 35], [null, 40]]

  - name: where-tests-right
    why: WHERE on the right table drops the left-only rows, which leaves a RIGHT JOIN.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k WHERE b > 20
    rows: [[20, 22], [25, 22], [null, 35], [null, 40]]
    rejects:
      - [[10, null], [20, 22], [25, 22], [30, null], [40, null], [null, 10], [null, 35], [null, 40],
         [null, null]]

  - name: where-finds-nulls
    why: IS NULL finds the padding of either side.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k WHERE a IS NULL OR b IS NULL
    rows: [[20, null], [25, null], [30, null], [40, null], [null, 35], [null, 40]]
    rejects:
      - [[20, null], [25, null]]

  - name: where-or-spans-both-sides
    why: Padded rows of each side pass through their own branch of the OR.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k WHERE a = 30 OR b = 35 OR b = 10
    rows: [[10, 10], [30, null], [null, 35]]
    rejects:
      - [[10, 10]]

  - name: where-hides-padding-in-coalesce
    why: COALESCE lets the padded rows of both sides pass.
    sql: |
      SELECT a, b FROM l FULL JOIN r ON l.k = r.k
      WHERE COALESCE(a, 0) + COALESCE(b, 0) BETWEEN 30 AND 40
    rows: [[30, null], [40, null], [null, 35], [null, 40]]
    rejects:
      - []

  - name: range-condition
    why: A range condition pads the unmatched rows of both sides.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k > r.k
    rows: [[10, null], [20, 10], [25, 10], [30, 10], [30, 22], [30, null], [40, null], [null, 35],
           [null, 40]]
    rejects:
      - [[10, 10], [20, 10], [20, 22], [20, null], [25, 10], [25, 22], [25, null], [30, 10],
         [30, 22], [30, null], [40, null], [null, 35], [null, 40]]

  - name: or-of-equalities
    why: A match through either branch keeps both rows from being padded.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k OR a = b
    rows: [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, 40], [null, 35]]
    rejects:
      - [[10, 10], [20, 22], [20, null], [25, 22], [25, null], [30, null], [40, null], [null, 35],
         [null, 40]]

  - name: on-false
    why: A condition that is always false gives every row of both tables, padded.
    sql: SELECT a, b FROM l FULL JOIN r ON 1 = 0
    rows: [[10, null], [20, null], [25, null], [30, null], [40, null], [null, 10], [null, 22],
           [null, 35], [null, 40], [null, null]]
    rejects:
      - []

  - name: identical-rows
    why: Identical rows keep their number, matched or not.
    sql: SELECT a, c FROM l FULL JOIN twins ON l.k = twins.k
    rows: [[10, null], [20, 7], [20, 7], [25, 7], [25, 7], [30, null], [40, null], [null, 8],
           [null, 8]]
    rejects:
      - [[10, null], [20, 7], [25, 7], [30, null], [40, null], [null, 8]]

  - name: empty-right
    why: An empty right table pads every left row and adds none.
    sql: SELECT a, d FROM l FULL JOIN no_rows ON l.k = no_rows.k
    rows: [[10, null], [20, null], [25, null], [30, null], [40, null]]
    rejects:
      - []

  - name: empty-left
    why: An empty left table pads every right row and adds none.
    sql: SELECT d, b FROM no_rows FULL JOIN r ON no_rows.k = r.k
    rows: [[null, 10], [null, 22], [null, 35], [null, 40], [null, null]]
    rejects:
      - []

  - name: only-null-keys
    why: Inputs that hold only NULL keys give one padded row each.
    sql: |
      SELECT a, b FROM (SELECT * FROM l WHERE k IS NULL) AS l
      FULL JOIN (SELECT * FROM r WHERE k IS NULL) AS r ON l.k = r.k
    rows: [[40, null], [null, 40]]
    rejects:
      - [[40, 40]]

  - name: both-sides-empty
    why: Two empty tables give no row, not one of NULLs.
    sql: SELECT x.d, y.d FROM no_rows x FULL OUTER JOIN no_rows y ON x.k = y.k
    rows: []
    rejects:
      - [[null, null]]

  - name: padded-rows-that-look-alike
    why: An all-NULL row from each side gives two rows; a UNION of two outer joins would give one.
    sql: SELECT l.k, r.k FROM l FULL JOIN r ON l.k = r.k WHERE l.k IS NULL AND r.k IS NULL
    rows: [[null, null], [null, null]]
    rejects:
      - [[null, null]]

  - name: where-tests-both-sides
    why: Conditions that reject the padding of both sides leave an inner join.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k WHERE a > 0 AND b > 0
    rows: [[10, 10], [20, 22], [25, 22]]
    rejects:
      - [[10, 10], [20, 22], [25, 22], [30, null], [40, null], [null, 35], [null, 40], [null, null]]

  - name: filter-on-coalesced-key
    why: A filter on the merged key finds rows from either side.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k WHERE COALESCE(l.k, r.k) > 2
    rows: [[30, null], [null, 35]]
    rejects:
      - [[30, null]]
