suite: Integers
setup: |
  CREATE TABLE t (a INTEGER, b INTEGER);
  INSERT INTO t VALUES (7, 2), (-7, 2), (7, -2), (-7, -2);
  CREATE TABLE edge (s SMALLINT, i INTEGER, g BIGINT);
  INSERT INTO edge VALUES
    (32767, 2147483647, 9223372036854775807), (-32768, -2147483648, -9223372036854775807);
cases:
  - name: division-truncates-toward-zero
    why: The quotient of integers is an integer, and -3.5 becomes -3.
    sql: SELECT a, b, a / b FROM t
    rows: [[-7, -2, 3], [-7, 2, -3], [7, -2, -3], [7, 2, 3]]
    rejects:
      - [[-7, -2, 3.5], [-7, 2, -3.5], [7, -2, -3.5], [7, 2, 3.5]]
      - [[-7, -2, 3], [-7, 2, -4], [7, -2, -4], [7, 2, 3]]

  - name: remainder-has-the-sign-of-the-dividend
    why: The divisor's sign plays no part.
    sql: SELECT a, b, a % b FROM t
    rows: [[-7, -2, -1], [-7, 2, -1], [7, -2, 1], [7, 2, 1]]

  - name: mod-is-the-remainder
    why: MOD is % as a function.
    sql: SELECT a, b, MOD(a, b) FROM t
    rows: [[-7, -2, -1], [-7, 2, -1], [7, -2, 1], [7, 2, 1]]

  - name: division-comes-in-written-order
    why: Dividing first loses the remainder.
    sql: SELECT a / b * b, a * b / b FROM t WHERE a > 0 AND b > 0
    rows: [[6, 7]]
    rejects:
      - [[7, 7]]

  - name: truncation-in-a-filter
    why: a / 2 = 3 is not a = 6.
    sql: SELECT a, b FROM t WHERE a / 2 = 3
    rows: [[7, -2], [7, 2]]
    rejects:
      - []

  - name: precedence
    why: Products come before sums, and subtraction goes left to right.
    sql: SELECT 2 + 3 * 4, 10 - 3 - 2, 2 * 7 % 4, -2 * -3
    rows: [[14, 5, 2, 6]]

  - name: double-negation
    why: Two minus signs with a space between them are no comment.
    sql: SELECT - -a, a - -b FROM t WHERE a > 0 AND b > 0
    rows: [[7, 9]]

  - name: negative-factor-flips-a-comparison
    why: Moving the factor to the other side must turn the sign round.
    sql: SELECT DISTINCT a FROM t WHERE a * -2 > 4
    rows: [[-7]]
    rejects:
      - [[7]]

  - name: extremes-are-kept
    why: Each width stores values at both ends of its range.
    sql: SELECT s, i, g FROM edge
    rows: [[-32768, -2147483648, -9223372036854775807], [32767, 2147483647, 9223372036854775807]]

  - name: wider-operand-sets-the-type
    why: SMALLINT plus INTEGER is computed as INTEGER.
    sql: SELECT s + 1, CAST(i AS BIGINT) + 1 FROM edge WHERE s > 0
    rows: [[32768, 2147483648]]

  - name: bigint-is-exact
    why: BIGINT arithmetic does not pass through a double.
    sql: SELECT g - 1, g / 10, g % 10 FROM edge WHERE s > 0
    rows: [[9223372036854775806, 922337203685477580, 7]]
    rejects:
      - [[9223372036854775807, 922337203685477580, 7]]

  - name: comparison-with-a-wider-constant
    why: A constant outside the column's range is compared, not cut.
    sql: SELECT s FROM edge WHERE s < 65536 AND i <> 4294967295
    rows: [[-32768], [32767]]

  - name: comparison-with-a-fraction
    why: The constant is not rounded to the column's type.
    sql: SELECT DISTINCT a, a > 6.5, a = 7.4, a <= -7.5 FROM t
    rows: [[-7, false, false, false], [7, true, false, false]]

  - name: abs-and-sign
    why: ABS drops the sign, and SIGN keeps only that.
    sql: SELECT DISTINCT a, ABS(a), SIGN(a), SIGN(a - a) FROM t
    rows: [[-7, 7, -1.0, 0.0], [7, 7, 1.0, 0.0]]

  - name: bitwise-and-or
    why: The operators work on each bit.
    sql: SELECT 12 & 10, 12 | 10
    rows: [[8, 14]]
