# Each case is a small form of the bug that its source describes. `rejects`, where present, holds
# what a faulty release returned.
suite: Bugs reported against SQLite
cases:
  - name: left-join-kept-under-row-inequality
    why: A row inequality can be TRUE on a padded row, so the join must stay outer.
    tags: [engine-bug]
    source: https://www.sqlite.org/src/tktview?name=02aa2bd02f
    setup: |
      CREATE TABLE car(id INTEGER);
      INSERT INTO car VALUES (1), (2);
      CREATE TABLE fine(car_id INTEGER, fee INTEGER);
      INSERT INTO fine VALUES (1, 30);
    sql: SELECT id, fee FROM car LEFT JOIN fine ON car_id = id WHERE (fee, id) <> (30, 1)
    rows: [[2, null]]
    rejects:
      - []

  - name: partial-index-does-not-create-unmatched-row
    why: A row that a partial index leaves out is still a partner, so nothing is padded.
    tags: [engine-bug]
    source: https://www.sqlite.org/src/tktview?name=7f39060a24
    setup: |
      CREATE TABLE book(id INTEGER);
      INSERT INTO book VALUES (8);
      CREATE TABLE loan(book_id INTEGER, back INTEGER);
      INSERT INTO loan VALUES (8, 20);
      CREATE INDEX loan_open ON loan(book_id) WHERE back IS NULL;
    sql: SELECT id FROM book LEFT JOIN loan ON book_id = id WHERE back IS NULL
    rows: []
    rejects:
      - [[8]]

  - name: outer-reference-in-left-joined-subquery-is-padded
    why: Padding covers every column of the subquery, also one that comes from the outer query.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/26387ea7ef
    setup: |
      CREATE TABLE host(n INTEGER);
      INSERT INTO host VALUES (6);
      CREATE TABLE one(k INTEGER);
      INSERT INTO one VALUES (1);
      CREATE TABLE two(k INTEGER);
      INSERT INTO two VALUES (2);
    sql: |
      SELECT (SELECT s.echo FROM one LEFT JOIN (SELECT host.n AS echo, k FROM two) AS s
        ON s.k = one.k)
      FROM host
    rows: [[null]]
    rejects:
      - [[6]]

  - name: scalar-subquery-in-left-joined-view-survives-padding
    why: Padding one row must not spoil the value that later rows get from the subquery.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/402f05296d
    setup: |
      CREATE TABLE slot(n INTEGER);
      INSERT INTO slot VALUES (1), (2), (3);
      CREATE TABLE used(n INTEGER);
      INSERT INTO used VALUES (1), (3);
    sql: |
      SELECT slot.n, s.total FROM slot
      LEFT JOIN (SELECT n, (SELECT COUNT(*) FROM slot) AS total FROM used) AS s ON s.n = slot.n
    rows: [[1, 3], [2, null], [3, 3]]
    rejects:
      - [[1, 3], [2, null], [3, null]]

  - name: left-join-null-key-matches-nothing-with-in-list
    why: A NULL key matches nothing, also when an index holds NULL keys.
    tags: [engine-bug]
    source: https://github.com/sqlite/sqlite/blob/8a1edc2f33e23c653198bfb5e8ebc26b11140342/test/join2.test
    setup: |
      CREATE TABLE order_(id INTEGER, zone INTEGER);
      INSERT INTO order_ VALUES (1, 7), (2, NULL);
      CREATE TABLE rate(id INTEGER, zone INTEGER, class INTEGER);
      INSERT INTO rate VALUES (3, NULL, 7), (4, NULL, NULL);
      CREATE INDEX rate_zc ON rate(zone, class);
    sql: |
      SELECT order_.id, rate.id FROM order_
      LEFT JOIN rate ON rate.zone = order_.zone AND rate.class IN (7, 2)
    rows: [[1, null], [2, null]]
    rejects:
      - [[1, null], [2, null], [2, 3]]

  - name: false-inner-join-before-right-join
    why: A false ON empties only its own join; the RIGHT JOIN after it keeps its rows.
    tags: [engine-bug]
    source: https://github.com/sqlite/sqlite/blob/1d16c3fc2d3af59e1447e66311dae5423b2a4235/test/joinH.test
    setup: |
      CREATE TABLE ant(a INTEGER);
      INSERT INTO ant VALUES (1);
      CREATE TABLE bee(b INTEGER);
      INSERT INTO bee VALUES (2);
      CREATE TABLE cow(c INTEGER);
      INSERT INTO cow VALUES (3);
    sql: SELECT a, b, c FROM ant JOIN bee ON 1 = 0 RIGHT JOIN cow ON c = a
    rows: [[null, null, 3]]
    rejects:
      - []

  - name: inner-on-not-pushed-into-subquery-past-right-join
    why: An ON before a RIGHT JOIN says nothing about the tables after it.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/a7d4be7fb6
    setup: |
      CREATE TABLE ant(a INTEGER);
      INSERT INTO ant VALUES (1);
      CREATE TABLE bee(b INTEGER);
      INSERT INTO bee VALUES (2);
      CREATE TABLE cow(c INTEGER);
      INSERT INTO cow VALUES (7);
      CREATE TABLE doe(d INTEGER);
      INSERT INTO doe VALUES (8), (8);
    sql: |
      SELECT a, c, d FROM ant JOIN bee ON FALSE RIGHT JOIN cow ON TRUE
      CROSS JOIN (SELECT DISTINCT d FROM doe) AS s
    rows: [[null, 7, 8]]
    rejects:
      - []

  - name: null-on-before-right-join-spares-nested-join
    why: An UNKNOWN ON before a RIGHT JOIN does not filter a later nested join.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/f3f546025a
    setup: |
      CREATE TABLE ant(a INTEGER);
      INSERT INTO ant VALUES (9);
      CREATE TABLE bee(b INTEGER);
      INSERT INTO bee VALUES (8);
      CREATE TABLE cow(c INTEGER);
      INSERT INTO cow VALUES (7);
      CREATE TABLE doe(d INTEGER);
      INSERT INTO doe VALUES (6);
      CREATE TABLE eel(e INTEGER);
      INSERT INTO eel VALUES (6);
    sql: |
      SELECT a, c, d, e FROM ant JOIN bee ON NULL RIGHT JOIN cow ON TRUE
      LEFT JOIN (doe JOIN eel ON d = e) ON d = 6 WHERE e > 1
    rows: [[null, 7, 6, 6]]
    rejects:
      - []

  - name: join-equality-not-transitive-past-right-join
    why: After a RIGHT JOIN has padded them, two joined columns are no longer known to be equal.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/68f29a2005
    setup: |
      CREATE TABLE ant(a INTEGER);
      INSERT INTO ant VALUES (1);
      CREATE TABLE bee(b INTEGER);
      INSERT INTO bee VALUES (2);
      CREATE TABLE cow(c INTEGER);
      INSERT INTO cow VALUES (50);
      CREATE TABLE doe(d INTEGER UNIQUE);
      INSERT INTO doe VALUES (NULL);
    sql: |
      SELECT a, b, c, d FROM ant JOIN bee ON a = b RIGHT JOIN cow ON c = a
      JOIN doe ON d IS NOT DISTINCT FROM b
    rows: [[null, null, 50, null]]
    rejects:
      - []

  - name: partial-index-keeps-later-on-for-right-join-row
    why: An unmatched right row need not satisfy the predicate of a partial index.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/7dee41d32506c4ae
    setup: |
      CREATE TABLE ant(a INTEGER);
      INSERT INTO ant VALUES (5);
      CREATE TABLE flag(lit BOOLEAN);
      INSERT INTO flag VALUES (FALSE);
      CREATE TABLE cow(c INTEGER);
      INSERT INTO cow VALUES (8);
      CREATE INDEX flag_lit ON flag(lit) WHERE lit;
    sql: SELECT a, c FROM ant RIGHT JOIN flag ON lit LEFT JOIN cow ON lit
    rows: [[null, null]]
    rejects:
      - [[null, 8]]

  - name: qualified-star-under-right-join-using-is-padded
    why: A table's own star shows its padded key, not the merged USING column.
    tags: [engine-bug]
    source: https://github.com/sqlite/sqlite/blob/012589ecabb5debd4b9a37e96da027e4f41b8838/test/join.test
    setup: |
      CREATE TABLE old_price(sku INTEGER, cents INTEGER);
      INSERT INTO old_price VALUES (1, 100);
      CREATE TABLE new_price(sku INTEGER, cost INTEGER);
      INSERT INTO new_price VALUES (2, 250);
    sql: SELECT old_price.*, cost FROM old_price RIGHT JOIN new_price USING (sku)
    rows: [[null, null, 250]]
    rejects:
      - [[2, null, 250]]

  - name: expression-index-filter-on-unmatched-right-row
    why: WHERE is computed from the unmatched row itself, not from the last index entry.
    tags: [engine-bug]
    source: https://sqlite.org/forum/forumpost/e3dba5426a
    setup: |
      CREATE TABLE pick(k INTEGER);
      INSERT INTO pick VALUES (4);
      CREATE TABLE item(k INTEGER, w INTEGER);
      INSERT INTO item VALUES (4, 7), (5, 90), (6, 7);
      CREATE INDEX item_kw ON item(k, (w + 2));
    sql: SELECT pick.k, item.k, w FROM pick RIGHT JOIN item ON pick.k = item.k WHERE (w + 2) <> 9
    rows: [[null, 5, 90]]
    rejects:
      - [[null, 5, 90], [null, 6, 7]]

  - name: scalar-distinct-subquery-offset-past-end
    why: An OFFSET past the last row leaves no row, so the scalar is NULL.
    tags: [engine-bug]
    source: https://sqlite.work/unexpected-non-null-results-from-limit-offset-with-large-offsets-in-sqlite
    setup: |
      CREATE TABLE coin(cents INTEGER);
      INSERT INTO coin VALUES (5), (10), (10);
    sql: SELECT (SELECT DISTINCT cents FROM coin ORDER BY cents DESC LIMIT 1 OFFSET 4)
    rows: [[null]]
    rejects:
      - [[10]]

  - name: limit-offset-over-union-all-of-ordered-arms
    why: LIMIT and OFFSET count over the whole union, whatever order its branches have.
    tags: [engine-bug]
    source: https://sqlite.work/unexpected-row-count-with-offset-and-limit-in-sqlite-view-using-union
    setup: |
      CREATE TABLE am(n INTEGER);
      INSERT INTO am VALUES (7), (7), (7);
      CREATE TABLE pm(n INTEGER);
      INSERT INTO pm VALUES (7), (7), (7);
    sql: |
      SELECT n
      FROM (SELECT n FROM (SELECT n FROM am ORDER BY n) AS x UNION ALL SELECT n FROM
        (SELECT n FROM pm ORDER BY n) AS y) AS u LIMIT 2 OFFSET 1
    rows: [[7], [7]]
    rejects:
      - [[7], [7], [7], [7]]

  - name: left-join-kept-under-nested-null-test
    why: This test is TRUE on a padded row, so the join must stay outer.
    tags: [engine-bug]
    source: https://www.sqlite.org/src/tktview?name=c31034044b
    setup: |
      CREATE TABLE task(id INTEGER);
      INSERT INTO task VALUES (1), (3);
      CREATE TABLE review(task_id INTEGER);
      INSERT INTO review VALUES (1);
    sql: |
      SELECT id FROM task LEFT JOIN review ON task_id = id
      WHERE (task_id IS NOT NULL) IS NOT NULL
    rows: [[1], [3]]
    rejects:
      - [[1]]
