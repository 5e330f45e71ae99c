# Most nodes hold nothing of one side, and one node holds nearly all of it.
suite: Skewed keys and empty nodes
dialect: doris
include: [../tables/colocated.sql]
cases:
  - name: inner-skewed-right
    why: One node makes all twelve pairs, and the empty ones add nothing.
    sql: SELECT COUNT(*), SUM(a), SUM(c) FROM l JOIN hot ON l.k = hot.k
    rows: [[12, 246, 20]]

  - name: left-skewed-right
    why: Nodes with no right rows still pad their left rows.
    sql: SELECT COUNT(*), SUM(a), SUM(c) FROM l LEFT JOIN hot ON l.k = hot.k
    rows: [[18, 537, 20]]

  - name: right-skewed-right
    why: The one cold key is padded, on a node that may have no left rows.
    sql: SELECT COUNT(*), SUM(a), SUM(c) FROM l RIGHT JOIN hot ON l.k = hot.k
    rows: [[13, 246, 24]]

  - name: full-skewed-right
    why: Nodes that hold only one side report all of it.
    sql: SELECT COUNT(*), SUM(a), SUM(c) FROM l FULL JOIN hot ON l.k = hot.k
    rows: [[19, 537, 24]]

  - name: left-semi-skewed-right
    why: Six partners do not repeat a left row.
    sql: SELECT COUNT(*), SUM(a) FROM l LEFT SEMI JOIN hot ON l.k = hot.k
    rows: [[2, 41]]

  - name: left-anti-skewed-right
    why: Nodes with no right rows keep all their left rows.
    sql: SELECT COUNT(*), SUM(a) FROM l LEFT ANTI JOIN hot ON l.k = hot.k
    rows: [[6, 291]]

  - name: right-semi-skewed-right
    why: Identical hot rows are each reported.
    sql: SELECT COUNT(*), SUM(c) FROM l RIGHT SEMI JOIN hot ON l.k = hot.k
    rows: [[6, 10]]

  - name: right-anti-skewed-right
    why: Only the cold key lacks a partner.
    sql: SELECT COUNT(*), SUM(c) FROM l RIGHT ANTI JOIN hot ON l.k = hot.k
    rows: [[1, 4]]

  - name: inner-skewed-left
    why: Identical rows of the hot key each get their pair.
    sql: SELECT c, b FROM hot JOIN r ON hot.k = r.k AND b <> 21
    rows: [[1, 22], [1, 22], [1, 22], [2, 22], [2, 22], [3, 22]]

  - name: left-skewed-left
    why: The cold key is padded beside the many hot rows.
    sql: SELECT c, b FROM hot LEFT JOIN r ON hot.k = r.k AND b <> 21
    rows: [[1, 22], [1, 22], [1, 22], [2, 22], [2, 22], [3, 22], [4, null]]

  - name: right-skewed-left
    why: Nodes with no left rows still pad their right rows.
    sql: SELECT c, b FROM hot RIGHT JOIN r ON hot.k = r.k AND b <> 21
    rows: [[1, 22], [1, 22], [1, 22], [2, 22], [2, 22], [3, 22], [null, 5], [null, 10], [null, 21],
           [null, 30], [null, 50], [null, 70]]

  - name: full-skewed-left
    why: A right row of the hot key that fails ON is padded once, not once for each hot row.
    sql: SELECT c, b FROM hot FULL JOIN r ON hot.k = r.k AND b <> 21
    rows: [[1, 22], [1, 22], [1, 22], [2, 22], [2, 22], [3, 22], [4, null], [null, 5], [null, 10],
           [null, 21], [null, 30], [null, 50], [null, 70]]

  - name: left-semi-skewed-left
    why: Identical hot rows are not merged.
    sql: SELECT c FROM hot LEFT SEMI JOIN r ON hot.k = r.k AND b <> 21
    rows: [[1], [1], [1], [2], [2], [3]]

  - name: left-anti-skewed-left
    why: The hot rows all have a partner, and the cold one does not.
    sql: SELECT c FROM hot LEFT ANTI JOIN r ON hot.k = r.k AND b <> 21
    rows: [[4]]

  - name: right-semi-skewed-left
    why: Six partners do not repeat a right row.
    sql: SELECT b FROM hot RIGHT SEMI JOIN r ON hot.k = r.k AND b <> 21
    rows: [[22]]

  - name: right-anti-skewed-left
    why: Nodes with no left rows keep all their right rows.
    sql: SELECT b FROM hot RIGHT ANTI JOIN r ON hot.k = r.k AND b <> 21
    rows: [[5], [10], [21], [30], [50], [70]]

  - name: inner-empty-right
    why: No node has a pair.
    sql: SELECT a, d FROM l JOIN no_rows ON l.k = no_rows.k
    rows: []

  - name: left-empty-right
    why: Each node pads its left rows although it was sent nothing.
    sql: SELECT a, d FROM l LEFT JOIN no_rows ON l.k = no_rows.k
    rows: [[10, null], [20, null], [21, null], [30, null], [50, null], [60, null], [70, null],
           [71, null]]

  - name: full-empty-right
    why: Each left row is padded once.
    sql: SELECT a, d FROM l FULL JOIN no_rows ON l.k = no_rows.k
    rows: [[10, null], [20, null], [21, null], [30, null], [50, null], [60, null], [70, null],
           [71, null]]

  - name: left-anti-empty-right
    why: Every left row stays, those with NULL keys too.
    sql: SELECT a FROM l LEFT ANTI JOIN no_rows ON l.k = no_rows.k
    rows: [[10], [20], [21], [30], [50], [60], [70], [71]]

  - name: right-empty-left
    why: Right rows must be reported although their buckets on the left are empty.
    sql: SELECT d, b FROM no_rows RIGHT JOIN r ON no_rows.k = r.k
    rows: [[null, 5], [null, 10], [null, 21], [null, 22], [null, 30], [null, 50], [null, 70]]

  - name: full-empty-left
    why: Each right row is padded once.
    sql: SELECT d, b FROM no_rows FULL JOIN r ON no_rows.k = r.k
    rows: [[null, 5], [null, 10], [null, 21], [null, 22], [null, 30], [null, 50], [null, 70]]

  - name: right-semi-empty-left
    why: No right row has a partner on any node.
    sql: SELECT b FROM no_rows RIGHT SEMI JOIN r ON no_rows.k = r.k
    rows: []

  - name: right-anti-empty-left
    why: Every right row stays, although the left table has no rows to send it to.
    sql: SELECT b FROM no_rows RIGHT ANTI JOIN r ON no_rows.k = r.k
    rows: [[5], [10], [21], [22], [30], [50], [70]]

  - name: skew-on-both-sides
    why: A hot key on both sides gives the full product of its rows.
    sql: SELECT x.c, COUNT(*) FROM hot x JOIN hot y ON x.k = y.k GROUP BY x.c
    rows: [[1, 18], [2, 12], [3, 6], [4, 1]]
