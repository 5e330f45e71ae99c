# Every strategy is open to these joins, where their kind allows it, and none may change the rows.
suite: Joins on the bucket key
dialect: doris
include: [../tables/colocated.sql]
cases:
  - name: inner-spread-keys
    why: Each pair is found on exactly one node, and NULL keys that share a node do not match.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [70, 70], [71, 70]]

  - name: left-spread-keys
    why: A left row is padded once, by the node that holds it.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
           [70, null], [71, null]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, 70], [71, 70]]

  - name: right-spread-keys
    why: If the right table were copied, every node would report its unmatched rows.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [null, 30], [null, 50],
           [null, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [70, 70], [71, 70], [null, 30],
         [null, 50]]

  - name: full-spread-keys
    why: Neither side may be copied, and each NULL key is padded on its own.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
           [70, null], [71, null], [null, 30], [null, 50], [null, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, 70], [71, 70], [null, 30], [null, 50]]

  - name: left-semi-spread-keys
    why: A left row with partners is reported once.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k
    rows: [[10], [20], [21], [60]]
    rejects:
      - [[10], [20], [21], [60], [70], [71]]

  - name: left-anti-spread-keys
    why: A left row is kept only if no node has a partner for it.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k
    rows: [[30], [50], [70], [71]]
    rejects:
      - [[30], [50]]

  - name: right-semi-spread-keys
    why: A right row with partners is reported once, not once for each node.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k
    rows: [[5], [10], [21], [22]]
    rejects:
      - [[5], [10], [21], [22], [70]]

  - name: right-anti-spread-keys
    why: A right row must meet all its possible partners before it is called unmatched.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k
    rows: [[30], [50], [70]]
    rejects:
      - [[30], [50]]

  - name: inner-null-safe-keys
    why: Under <=> the NULL keys must all reach one node.
    sql: SELECT a, b FROM l JOIN r ON l.k <=> r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [70, 70], [71, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5]]

  - name: left-null-safe-keys
    why: NULL keys cannot be padded where they lie, for they have a partner.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k <=> r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
           [70, 70], [71, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, null], [71, null]]

  - name: right-null-safe-keys
    why: The right NULL key finds both left ones.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k <=> r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [70, 70], [71, 70],
           [null, 30], [null, 50]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [null, 30], [null, 50],
         [null, 70]]

  - name: full-null-safe-keys
    why: The NULL keys pair up, and only real strays are padded.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k <=> r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
           [70, 70], [71, 70], [null, 30], [null, 50]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, null], [71, null], [null, 30], [null, 50], [null, 70]]

  - name: left-semi-null-safe-keys
    why: An exchange must not drop NULL keys, which match here.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k <=> r.k
    rows: [[10], [20], [21], [60], [70], [71]]
    rejects:
      - [[10], [20], [21], [60]]

  - name: left-anti-null-safe-keys
    why: The NULL keys have a partner, and so are removed.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k <=> r.k
    rows: [[30], [50]]
    rejects:
      - [[30], [50], [70], [71]]

  - name: right-semi-null-safe-keys
    why: The right NULL key is reported once for its two partners.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k <=> r.k
    rows: [[5], [10], [21], [22], [70]]
    rejects:
      - [[5], [10], [21], [22]]

  - name: right-anti-null-safe-keys
    why: The right NULL key has partners, and so is removed.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k <=> r.k
    rows: [[30], [50]]
    rejects:
      - [[30], [50], [70]]

  - name: inner-second-key
    why: Rows stay together by the bucket key, and the other equality is checked too.
    sql: SELECT a, b FROM l JOIN r ON a = b AND l.k = r.k
    rows: [[10, 10], [21, 21]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5]]

  - name: left-second-key
    why: If the right side were sent by both keys, it would miss a left side placed by one.
    sql: SELECT a, b FROM l LEFT JOIN r ON a = b AND l.k = r.k
    rows: [[10, 10], [20, null], [21, 21], [30, null], [50, null], [60, null], [70, null],
           [71, null]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, null], [71, null]]

  - name: right-second-key
    why: Right rows that agree on the bucket key alone are padded.
    sql: SELECT a, b FROM l RIGHT JOIN r ON a = b AND l.k = r.k
    rows: [[10, 10], [21, 21], [null, 5], [null, 22], [null, 30], [null, 50], [null, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [null, 30], [null, 50],
         [null, 70]]

  - name: full-second-key
    why: Rows that agree on one key only are padded, whether or not they share a node.
    sql: SELECT a, b FROM l FULL JOIN r ON a = b AND l.k = r.k
    rows: [[10, 10], [20, null], [21, 21], [30, null], [50, null], [60, null], [70, null],
           [71, null], [null, 5], [null, 22], [null, 30], [null, 50], [null, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, null], [71, null], [null, 30], [null, 50], [null, 70]]

  - name: left-semi-second-key
    why: The bucket key need not be the first equality.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON a = b AND l.k = r.k
    rows: [[10], [21]]
    rejects:
      - [[10], [20], [21], [60]]

  - name: left-anti-second-key
    why: Equal values of the other key, on another node, are no partner.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON a = b AND l.k = r.k
    rows: [[20], [30], [50], [60], [70], [71]]
    rejects:
      - [[30], [50], [70], [71]]

  - name: right-semi-second-key
    why: A right row needs one partner that agrees on both keys.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON a = b AND l.k = r.k
    rows: [[10], [21]]
    rejects:
      - [[5], [10], [21], [22]]

  - name: right-anti-second-key
    why: Right rows that agree on one key only remain.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON a = b AND l.k = r.k
    rows: [[5], [22], [30], [50], [70]]
    rejects:
      - [[30], [50], [70]]

  - name: inner-residual-condition
    why: A range condition is checked on the pairs of each node.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k AND a < b
    rows: [[20, 21], [20, 22], [21, 22]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5]]

  - name: left-residual-condition
    why: A left row whose local pairs all fail is padded once.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k AND a < b
    rows: [[10, null], [20, 21], [20, 22], [21, 22], [30, null], [50, null], [60, null], [70, null],
           [71, null]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, null], [71, null]]

  - name: right-residual-condition
    why: A right row whose local pairs all fail is padded once.
    sql: SELECT a, b FROM l RIGHT JOIN r ON l.k = r.k AND a < b
    rows: [[20, 21], [20, 22], [21, 22], [null, 5], [null, 10], [null, 30], [null, 50], [null, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [null, 30], [null, 50],
         [null, 70]]

  - name: full-residual-condition
    why: Both rows of a pair that fails are padded on the node that they share.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k AND a < b
    rows: [[10, null], [20, 21], [20, 22], [21, 22], [30, null], [50, null], [60, null], [70, null],
           [71, null], [null, 5], [null, 10], [null, 30], [null, 50], [null, 70]]
    rejects:
      - [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
         [70, null], [71, null], [null, 30], [null, 50], [null, 70]]

  - name: left-semi-residual-condition
    why: A left row needs one pair that passes.
    sql: SELECT a FROM l LEFT SEMI JOIN r ON l.k = r.k AND a < b
    rows: [[20], [21]]
    rejects:
      - [[10], [20], [21], [60]]

  - name: left-anti-residual-condition
    why: A left row stays if its key matches and the rest fails.
    sql: SELECT a FROM l LEFT ANTI JOIN r ON l.k = r.k AND a < b
    rows: [[10], [30], [50], [60], [70], [71]]
    rejects:
      - [[30], [50], [70], [71]]

  - name: right-semi-residual-condition
    why: A right row with two passing pairs is reported once.
    sql: SELECT b FROM l RIGHT SEMI JOIN r ON l.k = r.k AND a < b
    rows: [[21], [22]]
    rejects:
      - [[5], [10], [21], [22]]

  - name: right-anti-residual-condition
    why: A right row stays if its key matches and the rest fails.
    sql: SELECT b FROM l RIGHT ANTI JOIN r ON l.k = r.k AND a < b
    rows: [[5], [10], [30], [50], [70]]
    rejects:
      - [[30], [50], [70]]
