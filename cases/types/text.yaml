suite: Text and its functions
setup: |
  CREATE TABLE t (id INTEGER, s VARCHAR(20));
  INSERT INTO t VALUES (1, 'abc'), (2, 'ABC'), (3, 'abc '), (4, ''), (5, NULL), (6, 'a%c'),
    (7, '数据库');
cases:
  - name: equality-is-exact
    why: Letter case and trailing spaces count.
    sql: SELECT id FROM t WHERE s = 'abc'
    rows: [[1]]
    rejects:
      - [[1], [2]]
      - [[1], [3]]

  - name: empty-text-is-not-null
    why: The empty text is a value.
    sql: SELECT id FROM t WHERE s = ''
    rows: [[4]]
    rejects:
      - [[4], [5]]

  - name: comparison-is-by-bytes
    why: Capitals come before small letters.
    sql: SELECT id FROM t WHERE s < 'a'
    rows: [[2], [4]]

  - name: digits-compare-as-text
    why: Two texts are not read as numbers.
    sql: SELECT '10' < '9', '1' = '01'
    rows: [[true, false]]

  - name: doubled-quote
    why: Two quotes inside a literal are one.
    sql: SELECT 'it''s', LENGTH('''')
    rows: [["it's", 1]]

  - name: comment-marks-inside-text
    why: Dashes, slashes and semicolons in a literal are only text.
    sql: SELECT '-- a', '/* b */', 'c;d'
    rows: [["-- a", "/* b */", "c;d"]]

  - name: concatenation-with-null
    why: >-
      || gives NULL if either side is NULL, but not if it is empty.
    sql: SELECT id, s || '!' FROM t WHERE id IN (1, 4, 5)
    rows: [[1, "abc!"], [4, "!"], [5, null]]

  - name: concat-skips-nulls
    why: The function, unlike the operator, reads NULL as empty.
    sql: SELECT CONCAT(s, '!') FROM t WHERE id = 5
    rows: [["!"]]
    rejects:
      - [[null]]

  - name: concat-ws-skips-nulls
    why: A NULL gets no separator, and an empty text does.
    sql: SELECT id, CONCAT_WS('-', 'x', s, 'y') FROM t WHERE id IN (4, 5)
    rows: [[4, "x--y"], [5, "x-y"]]

  - name: length-counts-characters
    why: Trailing spaces count, and a Chinese character is one.
    sql: SELECT id, LENGTH(s) FROM t WHERE id IN (3, 4, 5, 7)
    rows: [[3, 4], [4, 0], [5, null], [7, 3]]
    rejects:
      - [[3, 4], [4, 0], [5, null], [7, 9]]

  - name: upper-and-lower
    why: Only letters change.
    sql: SELECT UPPER(s), LOWER(s) FROM t WHERE id IN (2, 6, 7)
    rows: [["A%C", "a%c"], ["ABC", "abc"], ["数据库", "数据库"]]

  - name: substring-counts-from-one
    why: The third argument is a length, and without it the rest is taken.
    sql: SELECT SUBSTR(s, 2, 1), SUBSTR(s, 2) FROM t WHERE id IN (1, 7)
    rows: [["b", "bc"], ["据", "据库"]]

  - name: substring-past-the-end
    why: A part outside the text is empty, not NULL.
    sql: SELECT SUBSTR(s, 9), SUBSTR(s, 3, 9), SUBSTR(s, 1, 0) FROM t WHERE id = 1
    rows: [["", "c", ""]]

  - name: substring-with-keywords
    why: FROM and FOR are the standard spelling.
    sql: SELECT SUBSTRING(s FROM 2 FOR 2) FROM t WHERE id = 1
    rows: [["bc"]]

  - name: left-and-right
    why: They take characters from either end, and at most all.
    sql: SELECT LEFT(s, 2), RIGHT(s, 2), RIGHT(s, 9) FROM t WHERE id IN (1, 7)
    rows: [["ab", "bc", "abc"], ["数据", "据库", "数据库"]]

  - name: trim
    why: Spaces go from the ends and stay in the middle.
    sql: SELECT TRIM('  a b  '), LTRIM('  a b  '), RTRIM('  a b  ')
    rows: [["a b", "a b  ", "  a b"]]

  - name: replace
    why: Every occurrence is replaced, left to right, and the new text is not searched.
    sql: SELECT REPLACE('aaa', 'aa', 'a'), REPLACE('abab', 'b', ''), REPLACE('abc', 'B', 'x')
    rows: [["aa", "aa", "abc"]]

  - name: position
    why: The first occurrence counts from 1, and 0 means none.
    sql: SELECT POSITION('b' IN 'abcb'), POSITION('z' IN 'abc'), POSITION('库' IN '数据库')
    rows: [[2, 0, 3]]

  - name: like-is-case-sensitive
    why: A small letter does not match its capital.
    sql: SELECT id FROM t WHERE s LIKE 'ab%'
    rows: [[1], [3]]
    rejects:
      - [[1], [2], [3]]

  - name: like-matches-the-whole-text
    why: Without wildcards it is equality.
    sql: SELECT id FROM t WHERE s LIKE 'abc' OR s LIKE 'b'
    rows: [[1]]
    rejects:
      - [[1], [3]]

  - name: percent-matches-the-empty-text
    why: >-
      % matches everything but NULL.
    sql: SELECT COUNT(*) FROM t WHERE s LIKE '%'
    rows: [[6]]
    rejects:
      - [[7]]

  - name: underscore-is-one-character
    why: It matches a whole character, however many bytes that has.
    sql: SELECT id FROM t WHERE s LIKE '___'
    rows: [[1], [2], [6], [7]]
    rejects:
      - [[1], [2], [6]]

  - name: like-with-an-escape
    why: An escaped % stands for itself.
    sql: SELECT id FROM t WHERE s LIKE 'a!%c' ESCAPE '!'
    rows: [[6]]
    rejects:
      - [[1], [6]]

  - name: not-like-drops-null
    why: NULL neither matches nor fails to.
    sql: SELECT id FROM t WHERE s NOT LIKE '%c%'
    rows: [[2], [4], [7]]

  - name: like-tries-every-split
    why: The first place where a part fits may be the wrong one.
    sql: SELECT 'aab' LIKE '%ab', 'abab' LIKE 'a%b', 'ab' LIKE 'ab%b'
    rows: [[true, true, false]]

  - name: like-is-no-regular-expression
    why: Dots, stars and brackets stand for themselves.
    sql: SELECT 'abc' LIKE 'a.c', 'abc' LIKE 'a*', 'a' LIKE '[a]', 'a?' LIKE 'a?'
    rows: [[false, false, false, true]]
