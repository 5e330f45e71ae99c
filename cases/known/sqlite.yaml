# Wrong results and refusals that SQLite has shipped. A range reaches to the nearest releases that were seen to pass.
known:
  - case: left-join-kept-under-row-inequality
    engine: sqlite
    versions: [">3.22.0, <3.32.3"]
    failure: rows
    rows: []
    reason: LEFT JOIN is reduced to an inner join under a row-value <>.
    source: https://www.sqlite.org/src/tktview?name=02aa2bd02f

  - case: partial-index-does-not-create-unmatched-row
    engine: sqlite
    versions: ["<3.32.3"]
    failure: rows
    rows: [[8]]
    reason: A WHERE term qualifies a partial index on the nullable side of a LEFT JOIN.
    source: https://www.sqlite.org/src/tktview?name=7f39060a24

  - case: outer-reference-in-left-joined-subquery-is-padded
    engine: sqlite
    versions: ["<3.42.0"]
    failure: rows
    rows: [[6]]
    reason: Flattening does not NULL-pad an outer reference projected by the nullable subquery.
    source: https://sqlite.org/forum/forumpost/26387ea7ef

  - case: scalar-subquery-in-left-joined-view-survives-padding
    engine: sqlite
    versions: ["<3.42.0"]
    failure: rows
    rows: [[1, 3], [2, null], [3, null]]
    reason: NULL padding overwrites the cached result of a run-once subquery.
    source: https://sqlite.org/forum/forumpost/402f05296d

  - case: left-join-null-key-matches-nothing-with-in-list
    engine: sqlite
    versions: [">3.22.0, <3.38.5", ">3.42.0, <3.54.1"]
    failure: rows
    rows: [[1, null], [2, null], [2, 3]]
    reason: Index lookup with a NULL equality key and an IN list goes on to match NULL index entries.
    source: https://github.com/sqlite/sqlite/blob/8a1edc2f33e23c653198bfb5e8ebc26b11140342/test/join2.test

  - case: false-inner-join-before-right-join
    engine: sqlite
    versions: [">3.38.5, <3.42.0"]
    failure: rows
    rows: []
    reason: A constant-false ON of an inner join is applied to the whole query, past a RIGHT JOIN.
    source: https://github.com/sqlite/sqlite/blob/1d16c3fc2d3af59e1447e66311dae5423b2a4235/test/joinH.test

  - case: inner-on-not-pushed-into-subquery-past-right-join
    engine: sqlite
    versions: [">3.38.5, <3.42.0"]
    failure: rows
    rows: []
    reason: An ON term left of a RIGHT JOIN is pushed into a later subquery.
    source: https://sqlite.org/forum/forumpost/a7d4be7fb6

  - case: null-on-before-right-join-spares-nested-join
    engine: sqlite
    versions: [">3.38.5, <3.42.0"]
    failure: rows
    rows: []
    reason: An ON term left of a RIGHT JOIN is applied to a later parenthesised join.
    source: https://sqlite.org/forum/forumpost/f3f546025a

  - case: join-equality-not-transitive-past-right-join
    engine: sqlite
    versions: [">3.38.5, <3.50.2"]
    failure: rows
    rows: []
    reason: An inner-join equality is used transitively after a RIGHT JOIN has padded both sides.
    source: https://sqlite.org/forum/forumpost/68f29a2005

  - case: partial-index-keeps-later-on-for-right-join-row
    engine: sqlite
    versions: [">3.38.5, <3.50.2"]
    failure: rows
    rows: [[null, 8]]
    reason: Partial-index predicate cancels an ON term for unmatched RIGHT JOIN rows.
    source: https://sqlite.org/forum/forumpost/7dee41d32506c4ae

  - case: qualified-star-under-right-join-using-is-padded
    engine: sqlite
    versions: [">3.38.5, <3.54.1"]
    failure: rows
    rows: [[2, null, 250]]
    reason: T.* of the left table shows the merged USING value instead of NULL.
    source: https://github.com/sqlite/sqlite/blob/012589ecabb5debd4b9a37e96da027e4f41b8838/test/join.test

  - case: expression-index-filter-on-unmatched-right-row
    engine: sqlite
    versions: [">3.39.2, <3.53.4"]
    failure: rows
    rows: [[null, 5, 90], [null, 6, 7]]
    reason: Unmatched RIGHT JOIN rows are filtered with a stale expression-index value.
    source: https://sqlite.org/forum/forumpost/e3dba5426a

  - case: scalar-distinct-subquery-offset-past-end
    engine: sqlite
    versions: ["<3.38.5"]
    failure: rows
    rows: [[10]]
    reason: Scalar subquery with DISTINCT, ORDER BY and an OFFSET past the end returns a leftover value.
    source: https://sqlite.work/unexpected-non-null-results-from-limit-offset-with-large-offsets-in-sqlite

  - case: limit-offset-over-union-all-of-ordered-arms
    engine: sqlite
    versions: ["<3.40.1"]
    failure: rows
    rows: [[7], [7], [7], [7]]
    reason: Flattening UNION ALL arms that carry ORDER BY breaks the LIMIT/OFFSET counters.
    source: https://sqlite.work/unexpected-row-count-with-offset-and-limit-in-sqlite-view-using-union

  - case: left-join-kept-under-nested-null-test
    engine: sqlite
    versions: [">3.22.0, <3.32.3"]
    failure: rows
    rows: [[1]]
    reason: LEFT JOIN is reduced to an inner join under (x IS NOT NULL) IS NOT NULL.
    source: https://www.sqlite.org/src/tktview?name=c31034044b

  - case: is-not-true-accepts-padding
    engine: sqlite
    versions: ["<3.30.1"]
    failure: rows
    rows: [["cy"], ["dan"]]
    reason: LEFT JOIN is reduced to an inner join under IS NOT TRUE.

  - case: limit-zero
    engine: sqlite
    versions: ["<3.30.1"]
    failure: rows
    rows: [[10], [20], [25], [30], [40]]
    reason: EXISTS ignores LIMIT 0.

  - case: inner-with-hides-outer
    engine: sqlite
    versions: ["<3.30.1"]
    failure: rows
    rows: [[1, 1]]
    reason: An inner WITH table does not hide an outer one of its name.

  - case: view-ignores-the-callers-with
    engine: sqlite
    versions: ["<3.39.2"]
    failure: rows
    rows: [[7]]
    reason: A view's table name is looked up in the caller's WITH.

  - case: scalar-subquery-in-left-joined-view-survives-padding
    engine: sqlite
    versions: ["<3.42.0"]
    plan: reversed-scans
    failure: rows
    rows: [[3, 3], [2, null], [1, null]]
    reason: NULL padding overwrites the cached result, here for another row.

  - case: scalar-distinct-subquery-offset-past-end
    engine: sqlite
    versions: ["<3.53.4"]
    plan: indexes-added
    failure: rows
    rows: [[5]]
    reason: With an index for the order, an OFFSET past the end still leaves a value behind.

  - case: expression-index-filter-on-unmatched-right-row
    engine: sqlite
    versions: ["3.39"]
    plan: reversed-scans
    failure: rows
    rows: []
    reason: An unmatched RIGHT JOIN row is lost when the scan runs backwards.

  - case: full-then-inner
    engine: sqlite
    versions: [">3.40.1, <3.49.1"]
    plan: indexes-added
    failure: rows
    rows: [[1, 1, 1]]
    reason: With indexes, a row that the FULL JOIN padded is lost in the next join.

  - case: exists-skips-the-only-distinct-row
    engine: sqlite
    failure: rows
    rows: [[2]]
    reason: EXISTS drops the DISTINCT, although an OFFSET counts its rows.

  - case: scalar-offset-skips-a-distinct-branch
    engine: sqlite
    failure: rows
    rows: [[1]]
    reason: In a scalar subquery the OFFSET does not skip the row of a DISTINCT branch.

  - case: using-in-a-nested-join-of-three
    engine: sqlite
    versions: [">=3.39"]
    failure: rows
    rows: [[5, "a", "a", 5]]
    reason: In parentheses, a USING column comes out twice.

  - case: self-join-of-a-union-with-a-constant-branch
    engine: sqlite
    versions: [">3.40.1"]
    failure: rows
    rows: []
    reason: A self join of a UNION ALL view with a branch of constants finds no match.

  - case: constant-above-two-right-joins
    engine: sqlite
    versions: [">3.44.0"]
    failure: rows
    rows: [[null]]
    reason: A constant from a subquery with a RIGHT JOIN comes out as NULL.

  - case: row-not-in-over-a-descending-index
    engine: sqlite
    versions: [">3.53.4"]
    failure: rows
    rows: [[1], [1], [-1], [-1]]
    reason: With the index, a row NOT IN misses the NULL that makes it UNKNOWN.
