-- By points the tie groups are a; b, c, d; e, f; and g, whose points are NULL.
CREATE TABLE score (name VARCHAR(5), team INTEGER, points INTEGER);
INSERT INTO score VALUES
  ('d', 2, 20), ('g', 1, NULL), ('e', 1, 30), ('a', 2, 10),
  ('c', NULL, 20), ('f', 2, 30), ('b', 1, 20);
