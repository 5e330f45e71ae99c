suite: ROLLUP, CUBE and GROUPING SETS
setup: |
  CREATE TABLE sale (shop INTEGER, item VARCHAR(5), n INTEGER);
  INSERT INTO sale VALUES (1, 'a', 1), (1, 'b', 2), (2, 'a', 4), (NULL, 'a', 8);
cases:
  - name: rollup-adds-a-total
    why: The total and the group of the stored NULL are separate rows.
    sql: SELECT shop, SUM(n) FROM sale GROUP BY ROLLUP (shop)
    rows: [[1, 3], [2, 4], [null, 8], [null, 15]]
    rejects:
      - [[1, 3], [2, 4], [null, 8]]

  - name: rollup-drops-keys-from-the-right
    why: There are subtotals for each shop, and none for each item.
    sql: SELECT shop, item, SUM(n) FROM sale GROUP BY ROLLUP (shop, item)
    rows: [[1, "a", 1], [1, "b", 2], [1, null, 3], [2, "a", 4], [2, null, 4], [null, "a", 8],
           [null, null, 8], [null, null, 15]]
    rejects:
      - [[1, "a", 1], [1, "b", 2], [1, null, 3], [2, "a", 4], [2, null, 4], [null, "a", 8],
         [null, "a", 13], [null, "b", 2], [null, null, 8], [null, null, 15]]

  - name: cube-has-every-subset
    why: CUBE adds the subtotals for each item too.
    sql: SELECT shop, item, SUM(n) FROM sale WHERE shop > 0 GROUP BY CUBE (shop, item)
    rows: [[1, "a", 1], [1, "b", 2], [1, null, 3], [2, "a", 4], [2, null, 4], [null, "a", 5],
           [null, "b", 2], [null, null, 7]]
    rejects:
      - [[1, "a", 1], [1, "b", 2], [1, null, 3], [2, "a", 4], [2, null, 4], [null, null, 7]]

  - name: grouping-sets-are-a-union-all
    why: Each set is grouped on its own, and no total is implied.
    sql: SELECT shop, item, SUM(n) FROM sale GROUP BY GROUPING SETS ((shop), (item))
    rows: [[1, null, 3], [2, null, 4], [null, "a", 13], [null, "b", 2], [null, null, 8]]

  - name: repeated-set-repeats-rows
    why: Equal sets are not merged.
    sql: SELECT item, SUM(n) FROM sale GROUP BY GROUPING SETS ((item), (item))
    rows: [["a", 13], ["a", 13], ["b", 2], ["b", 2]]
    rejects:
      - [["a", 13], ["b", 2]]

  - name: grouping-tells-total-from-null
    why: GROUPING is 1 where the key was rolled up, and 0 for a stored NULL.
    sql: SELECT shop, GROUPING(shop), SUM(n) FROM sale GROUP BY ROLLUP (shop)
    rows: [[1, 0, 3], [2, 0, 4], [null, 0, 8], [null, 1, 15]]

  - name: total-of-no-rows
    why: The empty set gives its row even from an empty input.
    sql: SELECT shop, COUNT(*) FROM sale WHERE n > 99 GROUP BY ROLLUP (shop)
    rows: [[null, 0]]
    rejects:
      - []

  - name: plain-key-beside-a-rollup
    why: A plain key is in every set, so there is no grand total.
    sql: SELECT item, shop, SUM(n) FROM sale WHERE shop > 0 GROUP BY item, ROLLUP (shop)
    rows: [["a", 1, 1], ["a", 2, 4], ["a", null, 5], ["b", 1, 2], ["b", null, 2]]

  - name: aggregate-sees-the-rolled-up-key
    why: The key is NULL in the total row, but not inside its aggregates.
    sql: SELECT shop, SUM(shop), COUNT(DISTINCT item) FROM sale GROUP BY ROLLUP (shop)
    rows: [[1, 2, 2], [2, 2, 1], [null, 4, 2], [null, null, 1]]

  - name: having-sees-the-rolled-up-key
    why: HAVING tests the NULL that the rollup made, so it cannot move into WHERE.
    sql: SELECT item, SUM(n) FROM sale GROUP BY ROLLUP (item) HAVING item IS NULL
    rows: [[null, 15]]
    rejects:
      - [[null, null]]

  - name: expression-over-a-rolled-up-key
    why: The select list is computed after the key has become NULL.
    sql: SELECT COALESCE(item, 'all'), SUM(n) FROM sale GROUP BY ROLLUP (item)
    rows: [["a", 13], ["all", 15], ["b", 2]]
