-- modulo-key
SELECT h.size, count(*), sum(s.qty) FROM sale s JOIN shop h ON s.buyer % 1000 = h.id GROUP BY h.size;
-- coalesce-key
SELECT count(*), sum(i.weight) FROM sale s LEFT JOIN item i ON coalesce(s.promo, s.item) = i.id;
-- five-tables
SELECT h.region, count(*), sum(k.units) FROM stock k, refund r, shop h, item i, sale s WHERE r.sale = s.id AND s.item = k.item AND k.shop = h.id AND i.id = s.item AND i.kind = 7 GROUP BY h.region;
-- latest-per-buyer
SELECT count(*), sum(s.qty) FROM sale s JOIN (SELECT buyer, max(day) AS last_day FROM sale GROUP BY buyer) m ON s.buyer = m.buyer AND s.day = m.last_day;
-- with-used-twice
WITH t AS (SELECT shop, day, sum(price) AS total FROM sale GROUP BY shop, day) SELECT count(*) FROM t a JOIN t b ON a.shop = b.shop AND a.day = b.day + 1 WHERE a.total > b.total;
-- sum-distinct
SELECT i.kind, sum(DISTINCT s.qty), count(DISTINCT s.shop), avg(s.qty) FROM sale s JOIN item i ON s.item = i.id GROUP BY i.kind;
-- distinct-pairs
SELECT count(*) FROM (SELECT DISTINCT s.shop, b.segment, s.day FROM sale s JOIN buyer b ON b.id = s.buyer) d;
-- text-order-offset
SELECT s.id, s.sku FROM sale s JOIN shop h ON s.shop = h.id WHERE h.size < 50 ORDER BY s.sku DESC, s.id LIMIT 5 OFFSET 100000;
-- exists-or-in
SELECT count(*) FROM sale s WHERE EXISTS (SELECT 1 FROM refund r WHERE r.sale = s.id) OR s.item IN (SELECT id FROM item WHERE weight < 10);
-- above-all
SELECT count(*) FROM refund r WHERE r.amount > ALL (SELECT s.qty * 10 FROM sale s WHERE s.buyer = r.buyer);
-- concat-key
SELECT count(*), sum(k.units) FROM stock k JOIN refund r ON CAST(k.item AS VARCHAR) || '-' || CAST(k.shop % 300 AS VARCHAR) = CAST(r.sale % 100000 AS VARCHAR) || '-' || CAST(r.amount AS VARCHAR);
-- double-key
SELECT count(*), sum(q.company) FROM sale s JOIN quote q ON s.price = q.low / 4.0;
-- full-of-groups
SELECT count(*), count(a.n), count(b.n), max(abs(coalesce(a.n, 0) - coalesce(b.n, 0))) FROM (SELECT buyer, count(*) AS n FROM sale GROUP BY buyer) a FULL JOIN (SELECT buyer, count(*) AS n FROM refund GROUP BY buyer) b ON a.buyer = b.buyer;
-- between-join
SELECT count(*), sum(s.qty) FROM sale s JOIN quote q ON s.id BETWEEN q.low AND q.high WHERE q.company = 3;
-- rounded-revenue
SELECT i.kind, sum(round(s.price * 1.1)), max(floor(s.price / s.qty)), sum(abs(s.id - i.weight)), min(greatest(s.day, i.weight)) FROM sale s JOIN item i ON s.item = i.id WHERE s.id % 7 IN (1, 2, 3, 4, 5) GROUP BY i.kind;
