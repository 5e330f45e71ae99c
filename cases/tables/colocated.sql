-- Doris tables in one colocation group, all bucketed on k. The keys of l and r spread over the
-- buckets, nearly all of hot is in one bucket, and no_rows leaves every node empty.
CREATE TABLE l (k INT, a INT) DUPLICATE KEY(k)
DISTRIBUTED BY HASH(k) BUCKETS 8 PROPERTIES ("colocate_with" = "by_k");
INSERT INTO l VALUES (1, 10), (2, 20), (2, 21), (3, 30), (5, 50), (-6, 60), (NULL, 70), (NULL, 71);
CREATE TABLE r (k INT, b INT) DUPLICATE KEY(k)
DISTRIBUTED BY HASH(k) BUCKETS 8 PROPERTIES ("colocate_with" = "by_k");
INSERT INTO r VALUES (1, 10), (2, 21), (2, 22), (4, 30), (-6, 5), (7, 50), (NULL, 70);
CREATE TABLE hot (k INT, c INT) DUPLICATE KEY(k)
DISTRIBUTED BY HASH(k) BUCKETS 8 PROPERTIES ("colocate_with" = "by_k");
INSERT INTO hot VALUES (2, 1), (2, 1), (2, 1), (2, 2), (2, 2), (2, 3), (9, 4);
CREATE TABLE no_rows (k INT, d INT) DUPLICATE KEY(k)
DISTRIBUTED BY HASH(k) BUCKETS 8 PROPERTIES ("colocate_with" = "by_k");
