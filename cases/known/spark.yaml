# What Spark gets wrong or refuses, as seen on 4.1.2. PostgreSQL passes each.
known:
  - case: in-as-a-value
    engine: spark
    failure: rows
    rows: []
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: correlated-in-over-empty-set-is-false
    engine: spark
    failure: rows
    rows: [[6, 0], [2, 0]]
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: in-has-three-values
    engine: spark
    failure: rows
    rows: [[25, true], [30, false], [40, false], [10, true], [20, true]]
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: in-without-nulls-in-the-set
    engine: spark
    failure: rows
    rows: [[25, true], [30, false], [40, false], [10, false], [20, true]]
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: not-in-has-three-values
    engine: spark
    failure: rows
    rows: [[25, false], [30, false], [40, false], [10, false], [20, false]]
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: correlated-in-has-three-values
    engine: spark
    failure: rows
    rows: [[25, false], [30, false], [40, false], [10, true], [20, false]]
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: equal-any-is-in
    engine: spark
    native: false
    failure: rows
    rows: [[25, true], [30, false], [40, false], [10, true], [20, true]]
    reason: An IN subquery used as a value is FALSE where it should be NULL.

  - case: total-of-no-rows
    engine: spark
    failure: rows
    rows: []
    reason: ROLLUP over no rows gives no grand total.

  - case: qualified-star-keeps-the-key
    engine: spark
    failure: rows
    rows: [[2, 20, 2, 200]]
    reason: After USING, a table's own star has the key first.

  - case: outer-reference-in-left-joined-subquery-is-padded
    engine: spark
    failure: error
    message: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.ACCESSING_OUTER_QUERY_COLUMN_IS_NOT_ALLOWED
    reason: It allows no outer reference on the padded side of a join.

  - case: null-on-before-right-join-spares-nested-join
    engine: spark
    failure: error
    message: JOIN_CONDITION_IS_NOT_BOOLEAN_TYPE
    reason: It does not take a bare NULL for a condition.

  - case: subquery-in-on
    engine: spark
    failure: error
    message: UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY.UNSUPPORTED_CORRELATED_SCALAR_SUBQUERY
    reason: It allows no correlated scalar subquery in ON.

  - case: for-all-by-double-negation
    engine: spark
    failure: error
    message: UNRESOLVED_COLUMN.WITH_SUGGESTION
    reason: A subquery cannot read a query two levels up.

  - case: two-levels-up
    engine: spark
    failure: error
    message: UNRESOLVED_COLUMN.WITH_SUGGESTION
    reason: A subquery cannot read a query two levels up.

  - case: correlated-with-a-group-key
    engine: spark
    failure: error
    message: SCALAR_SUBQUERY_IS_IN_GROUP_BY_OR_AGGREGATE_FUNCTION
    reason: A scalar subquery in a grouped select list must itself be grouped.

  - case: as-a-sort-key
    engine: spark
    failure: error
    message: UNRESOLVED_COLUMN.WITH_SUGGESTION
    reason: A subquery in ORDER BY cannot read a column that is not selected.

  - case: view-renames-columns
    engine: spark
    failure: error
    message: CREATE_PERMANENT_VIEW_WITHOUT_ALIAS
    reason: A view's expression needs an alias, even where the view names its columns.

  - case: exists-in-on-reads-both-sides
    engine: spark
    failure: error
    message: cannot reference both join inputs
    reason: A subquery in ON may read only one side of the join.
