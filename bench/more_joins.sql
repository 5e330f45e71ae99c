-- expression-key
SELECT count(*), sum(s.qty * i.weight) FROM sale s JOIN item i ON s.item + 1 = i.id * 2;
-- bad-order
SELECT count(*), sum(b.score) FROM buyer b, shop h, item i, sale s WHERE s.shop = h.id AND s.item = i.id AND s.buyer = b.id AND h.size < 5 AND i.weight > 900;
-- correlated-average
SELECT count(*), sum(s.qty) FROM sale s WHERE s.price > (SELECT avg(t.price) FROM sale t WHERE t.item = s.item);
-- grouped-results
SELECT count(*), sum(a.sold - b.held) FROM (SELECT item, sum(qty) AS sold FROM sale GROUP BY item) a JOIN (SELECT item, sum(units) AS held FROM stock GROUP BY item) b ON a.item = b.item;
-- count-distinct
SELECT h.region, count(DISTINCT s.buyer), count(DISTINCT s.item) FROM sale s JOIN shop h ON s.shop = h.id GROUP BY h.region;
-- large-offset
SELECT s.id, i.weight FROM sale s JOIN item i ON s.item = i.id ORDER BY s.price, s.id LIMIT 10 OFFSET 2000000;
-- not-exists-residual
SELECT count(*) FROM buyer b WHERE NOT EXISTS (SELECT 1 FROM sale s WHERE s.buyer = b.id AND s.qty * 50 > b.score);
-- or-of-keys
SELECT count(*), sum(q.day) FROM quote q JOIN item i ON q.id = i.id OR q.low = i.id;
-- text-expression-key
SELECT count(*), sum(i.weight) FROM sale s JOIN item i ON upper(s.sku) = upper(i.sku) WHERE s.sku LIKE '%7';
-- case-buckets
SELECT CASE WHEN i.weight < 100 THEN 'light' WHEN i.weight < 900 THEN 'medium' ELSE 'heavy' END, sum(CASE WHEN s.promo IS NULL THEN 0 ELSE s.qty END), avg(s.price) FROM sale s JOIN item i ON s.item = i.id GROUP BY 1;
-- self-join
SELECT count(*), sum(a.qty + b.qty) FROM sale a JOIN sale b ON a.buyer = b.buyer AND a.day = b.day AND a.id < b.id;
-- intersect-except
SELECT count(*) FROM (SELECT buyer FROM sale INTERSECT SELECT buyer FROM refund EXCEPT SELECT id FROM buyer WHERE segment = 3) x;
-- rollup
SELECT h.region, i.kind, count(*), max(s.price), min(s.sku) FROM sale s JOIN shop h ON s.shop = h.id JOIN item i ON s.item = i.id GROUP BY ROLLUP (h.region, i.kind);
-- in-grouped-subquery
SELECT count(*), sum(s.price) FROM sale s WHERE s.buyer IN (SELECT buyer FROM refund GROUP BY buyer HAVING sum(amount) > 600);
-- scalar-count
SELECT sum((SELECT count(*) FROM refund r WHERE r.sale = s.id)) FROM sale s WHERE s.day < 30;
