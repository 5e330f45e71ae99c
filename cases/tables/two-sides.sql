-- Key 1 has one row a side and key 2 has two. Keys 3 and 4 are on one side only, and each side has
-- a NULL key.
CREATE TABLE l (k INTEGER, a INTEGER);
INSERT INTO l VALUES (1, 10), (2, 20), (2, 25), (3, 30), (NULL, 40);
CREATE TABLE r (k INTEGER, b INTEGER);
INSERT INTO r VALUES (1, 10), (2, 22), (2, NULL), (4, 35), (NULL, 40);
CREATE TABLE twins (k INTEGER, c INTEGER);
INSERT INTO twins VALUES (2, 7), (2, 7), (5, 8), (5, 8);
CREATE TABLE no_rows (k INTEGER, d INTEGER);
