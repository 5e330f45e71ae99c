-- The lab has no staff, Eve has no department, and Dan's pay is unknown. Ann and Bob earn the same.
CREATE TABLE dept (id INTEGER, title VARCHAR(10), budget INTEGER);
INSERT INTO dept VALUES (1, 'sales', 100), (2, 'ops', 30), (3, 'lab', NULL);
CREATE TABLE emp (id INTEGER, name VARCHAR(10), dept_id INTEGER, pay INTEGER, boss INTEGER);
INSERT INTO emp VALUES
  (1, 'ann', 1, 50, NULL), (2, 'bob', 1, 50, 1), (3, 'cy', 2, 30, 1),
  (4, 'dan', 2, NULL, 3), (5, 'eve', NULL, 70, 3), (6, 'flo', 1, 20, 2);
