suite: ANY and ALL
include: [../tables/two-sides.sql]
cases:
  - name: equal-any-is-in
    why: = ANY has the three values of IN.
    sql: SELECT a, k = ANY (SELECT k FROM r) FROM l
    rows: [[10, true], [20, true], [25, true], [30, null], [40, null]]

  - name: not-equal-all-is-not-in
    why: A NULL in the set keeps <> ALL from being TRUE.
    sql: SELECT a FROM l WHERE k <> ALL (SELECT k FROM r)
    rows: []
    rejects:
      - [[30]]

  - name: not-equal-any-is-not-not-in
    why: One different value is enough, so a member of the set passes too.
    sql: SELECT a FROM l WHERE k <> ANY (SELECT k FROM twins)
    rows: [[10], [20], [25], [30]]
    rejects:
      - [[10], [30]]

  - name: equal-all
    why: = ALL holds when the set has that one value, however often.
    sql: SELECT a FROM l WHERE k = ALL (SELECT k FROM twins WHERE c = 7)
    rows: [[20], [25]]

  - name: greater-than-any
    why: One smaller value makes it TRUE; otherwise the NULL makes it UNKNOWN.
    sql: SELECT a, a > ANY (SELECT b FROM r) FROM l
    rows: [[10, null], [20, true], [25, true], [30, true], [40, true]]
    rejects:
      - [[10, false], [20, true], [25, true], [30, true], [40, true]]

  - name: greater-than-all-with-null
    why: ALL is not a comparison with MAX, which would skip the NULL.
    sql: SELECT a FROM l WHERE a >= ALL (SELECT b FROM r)
    rows: []
    rejects:
      - [[40]]

  - name: all-is-false-despite-null
    why: One counterexample makes ALL FALSE, whatever else is unknown.
    sql: SELECT a, a >= ALL (SELECT b FROM r) FROM l
    rows: [[10, false], [20, false], [25, false], [30, false], [40, null]]

  - name: all-without-nulls
    why: The comparison must hold for the extreme value, and a NULL operand fails.
    sql: SELECT a FROM l WHERE k <= ALL (SELECT k FROM twins)
    rows: [[10], [20], [25]]
    rejects:
      - [[10]]

  - name: all-of-nothing-is-true
    why: ALL over no rows is TRUE, even for a NULL operand.
    sql: SELECT a FROM l WHERE k > ALL (SELECT k FROM no_rows)
    rows: [[10], [20], [25], [30], [40]]
    rejects:
      - []
      - [[10], [20], [25], [30]]

  - name: any-of-nothing-is-false
    why: ANY over no rows is FALSE, not UNKNOWN, so NOT keeps every row.
    sql: SELECT a FROM l WHERE NOT (k < ANY (SELECT k FROM no_rows))
    rows: [[10], [20], [25], [30], [40]]
    rejects:
      - []

  - name: some-means-any
    why: SOME is another spelling.
    sql: SELECT a FROM l WHERE k > SOME (SELECT k FROM twins)
    rows: [[30]]

  - name: negated-all
    why: NOT ALL is ANY with the opposite comparison, and drops the UNKNOWN rows.
    sql: SELECT a FROM l WHERE NOT (a >= ALL (SELECT b FROM r))
    rows: [[10], [20], [25], [30]]

  - name: correlated-all
    why: >-
      Each row has its own set: a match, a set with NULL, or an empty one.
    sql: SELECT a, a >= ALL (SELECT b FROM r WHERE r.k = l.k) FROM l
    rows: [[10, true], [20, false], [25, null], [30, true], [40, true]]

  - name: correlated-any
    why: A row with an empty set is FALSE, and one whose set has a NULL may be UNKNOWN.
    sql: SELECT a, a < ANY (SELECT b FROM r WHERE r.k = l.k) FROM l
    rows: [[10, false], [20, true], [25, null], [30, false], [40, false]]
