# The first join is on the bucket key. What comes next may or may not find its rows in place.
suite: What follows a colocated join
dialect: doris
include: [../tables/colocated.sql]
cases:
  - name: three-tables-on-one-key
    why: The result of a join is still placed by its key.
    sql: SELECT a, b, COUNT(*) FROM l JOIN r ON l.k = r.k JOIN hot ON r.k = hot.k GROUP BY a, b
    rows: [[20, 21, 6], [20, 22, 6], [21, 21, 6], [21, 22, 6]]

  - name: two-left-joins
    why: The preserved key keeps its place through an outer join.
    sql: |
      SELECT a, COUNT(b), COUNT(c) FROM l LEFT JOIN r ON l.k = r.k
      LEFT JOIN hot ON l.k = hot.k GROUP BY a
    rows: [[10, 1, 0], [20, 12, 12], [21, 12, 12], [30, 0, 0], [50, 0, 0], [60, 1, 0], [70, 0, 0],
           [71, 0, 0]]

  - name: group-by-the-bucket-key
    why: Each group is whole on one node, the NULL group too.
    sql: SELECT l.k, COUNT(*) FROM l LEFT JOIN r ON l.k = r.k GROUP BY l.k
    rows: [[-6, 1], [1, 1], [2, 4], [3, 1], [5, 1], [null, 2]]

  - name: group-by-the-padded-key
    why: Padding makes NULL keys on many nodes, and they are one group.
    sql: SELECT r.k, COUNT(*) FROM l LEFT JOIN r ON l.k = r.k GROUP BY r.k
    rows: [[-6, 1], [1, 1], [2, 4], [null, 4]]

  - name: distinct-after-a-full-join
    why: After a FULL JOIN neither key says where a row is.
    sql: SELECT DISTINCT l.k FROM l FULL JOIN r ON l.k = r.k
    rows: [[-6], [1], [2], [3], [5], [null]]

  - name: null-safe-join-on-the-padded-key
    why: Padded NULLs must travel to the node of the stored NULL.
    sql: SELECT a, x.b FROM l LEFT JOIN r ON l.k = r.k JOIN r x ON r.k <=> x.k WHERE a >= 30
    rows: [[30, 70], [50, 70], [60, 5], [70, 70], [71, 70]]

  - name: second-join-on-another-column
    why: Rows placed by k must move before a join on b.
    sql: SELECT l.a, x.k FROM l JOIN r ON l.k = r.k JOIN l x ON x.a = r.b
    rows: [[10, 1], [20, 2], [21, 2]]

  - name: group-by-another-column
    why: Partial groups from several nodes are merged.
    sql: SELECT a % 20, COUNT(*), MIN(b) FROM l JOIN r ON l.k = r.k GROUP BY a % 20
    rows: [[0, 3, 5], [1, 2, 21], [10, 1, 10]]

  - name: average-is-weighted
    why: The average of the nodes' averages would be another number.
    sql: SELECT AVG(a) FROM l JOIN r ON l.k = r.k WHERE a <> 21
    rows: [[27.5]]

  - name: count-distinct-across-nodes
    why: A value that two nodes hold counts once.
    sql: SELECT COUNT(DISTINCT b % 10) FROM l JOIN r ON l.k = r.k
    rows: [[4]]

  - name: having-sees-the-merged-group
    why: No node's share of the group need pass HAVING.
    sql: SELECT a % 10 FROM l LEFT JOIN r ON l.k = r.k GROUP BY a % 10 HAVING COUNT(*) > 6
    rows: [[0]]
    rejects:
      - []

  - name: aggregate-of-nothing-is-one-row
    why: Empty nodes give one row in all, not one each.
    sql: SELECT COUNT(*), SUM(a) FROM l JOIN r ON l.k = r.k WHERE a > 99
    rows: [[0, null]]
    rejects:
      - [[0, null], [0, null]]

  - name: order-is-global
    why: The sorted rows of the nodes are merged, not appended.
    sql: SELECT a, b FROM l FULL JOIN r ON l.k = r.k ORDER BY b DESC, a
    rows: [[null, 70], [null, 50], [null, 30], [20, 22], [21, 22], [20, 21], [21, 21], [10, 10],
           [60, 5], [30, null], [50, null], [70, null], [71, null]]

  - name: limit-is-global
    why: Two rows in all, not two from each node.
    sql: SELECT a, b FROM l JOIN r ON l.k = r.k ORDER BY a DESC, b LIMIT 2
    rows: [[60, 5], [21, 21]]
    rejects:
      - [[60, 5], [21, 21], [21, 22], [20, 21]]

  - name: offset-is-taken-once
    why: A node cannot know which of its rows are skipped.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k ORDER BY a, b LIMIT 2 OFFSET 4
    rows: [[21, 22], [30, null]]
    rejects:
      - []

  - name: unordered-limit-is-global
    why: Any three rows will do, but only three.
    sql: SELECT COUNT(*) FROM (SELECT a FROM l LEFT JOIN r ON l.k = r.k LIMIT 3) s
    rows: [[3]]
    rejects:
      - [[10]]

  - name: limit-through-a-tie
    why: Tied rows from any node may be chosen.
    tags: [ties]
    sql: SELECT a FROM l JOIN r ON l.k = r.k ORDER BY a % 10 LIMIT 2
    rows: [[60], [10]]
    rejects:
      - [[10], [21]]
      - [[10], [60], [20]]

  - name: filter-picks-one-bucket
    why: Reading one bucket of the left table must not lose the padding.
    sql: SELECT a, b FROM l LEFT JOIN r ON l.k = r.k WHERE l.k = 3
    rows: [[30, null]]

  - name: self-join
    why: A table is colocated with itself.
    sql: SELECT x.a, y.a FROM l x JOIN l y ON x.k = y.k AND x.a < y.a
    rows: [[20, 21]]

  - name: broadcast-hint-on-a-right-join
    why: The hint cannot be obeyed, and unmatched rows appear once.
    sql: SELECT a, b FROM l RIGHT JOIN [broadcast] r ON l.k = r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [60, 5], [null, 30], [null, 50],
           [null, 70]]

  - name: shuffle-hint-on-a-left-join
    why: Moving rows that were in place changes nothing.
    sql: SELECT a, b FROM l LEFT JOIN [shuffle] r ON l.k = r.k
    rows: [[10, 10], [20, 21], [20, 22], [21, 21], [21, 22], [30, null], [50, null], [60, 5],
           [70, null], [71, null]]
