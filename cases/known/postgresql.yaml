# What PostgreSQL gets wrong or refuses. DuckDB passes each.
known:
  - case: with-ties-over-a-constant-maximum
    engine: postgresql
    versions: ["15..18"]
    failure: error
    message: more than one row returned
    reason: The maximum of a constant under WITH TIES fails as if it were a subquery of several rows.

  - case: cube-sorted-by-one-of-two-joined-keys
    engine: postgresql
    versions: ["15..17"]
    failure: order
    reason: Above the cube it still takes the two keys for equal, and sorts by the wrong one.

  - case: rollup-pads-a-constant-key
    engine: postgresql
    versions: ["15..18"]
    failure: rows
    rows: [[false], [false]]
    reason: It works out the comparison before it groups, so the total row shows a NULL key that is not NULL to it.
