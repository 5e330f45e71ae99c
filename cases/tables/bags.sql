-- p has more 1s and NULLs than q, and fewer 2s. Only p has 3, and only q has 4.
CREATE TABLE p (n INTEGER, s VARCHAR(5));
INSERT INTO p VALUES
  (1, 'a'), (1, 'a'), (1, 'b'), (2, 'a'), (2, NULL), (3, 'c'), (NULL, 'a'), (NULL, NULL);
CREATE TABLE q (n INTEGER, s VARCHAR(5));
INSERT INTO q VALUES (1, 'a'), (2, NULL), (2, NULL), (2, 'b'), (4, 'd'), (NULL, NULL);
CREATE TABLE no_rows (n INTEGER, s VARCHAR(5));
