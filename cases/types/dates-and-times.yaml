suite: DATE and TIMESTAMP
setup: |
  CREATE TABLE t (id INTEGER, d DATE, ts TIMESTAMP);
  INSERT INTO t VALUES
    (1, '2024-02-29', '2024-02-29 00:00:00'), (2, '2023-12-31', '2023-12-31 23:59:59'),
    (3, '1969-07-20', '2024-02-29 12:30:45'), (4, NULL, NULL);
cases:
  - name: values-come-back-as-stored
    why: A leap day and a day before 1970 are ordinary dates.
    sql: SELECT d, ts FROM t
    rows: [["1969-07-20", "2024-02-29 12:30:45"], ["2023-12-31", "2023-12-31 23:59:59"],
           ["2024-02-29", "2024-02-29 00:00:00"], [null, null]]

  - name: dates-sort-by-time
    why: Dates before 1970 come first.
    sql: SELECT id FROM t ORDER BY d
    rows: [[3], [2], [1], [4]]

  - name: date-literal
    why: A typed literal compares with a date column.
    sql: SELECT id FROM t WHERE d >= DATE '2023-12-31'
    rows: [[1], [2]]

  - name: text-literal-is-read-as-a-date
    why: A quoted constant takes the column's type.
    sql: SELECT id FROM t WHERE d BETWEEN '2023-01-01' AND '2023-12-31'
    rows: [[2]]

  - name: timestamp-literal
    why: The time of day takes part in the comparison.
    sql: SELECT id FROM t WHERE ts > TIMESTAMP '2024-02-29 12:30:44'
    rows: [[3]]

  - name: date-is-its-midnight
    why: Compared with a timestamp, a date is the start of its day.
    sql: SELECT id FROM t WHERE d = ts
    rows: [[1]]
    rejects:
      - [[1], [2]]

  - name: range-of-days-ends-at-midnight
    why: A later time on the last day is outside the range.
    sql: SELECT id FROM t WHERE ts BETWEEN DATE '2023-12-31' AND DATE '2024-02-29'
    rows: [[1], [2]]
    rejects:
      - [[1], [2], [3]]

  - name: timestamp-to-date-drops-the-time
    why: The last second of a day is not rounded up.
    sql: SELECT id, CAST(ts AS DATE) FROM t
    rows: [[1, "2024-02-29"], [2, "2023-12-31"], [3, "2024-02-29"], [4, null]]

  - name: group-by-day
    why: Times of one day fall into one group.
    sql: SELECT CAST(ts AS DATE), COUNT(*) FROM t GROUP BY CAST(ts AS DATE)
    rows: [["2023-12-31", 1], ["2024-02-29", 2], [null, 1]]

  - name: earliest-and-latest
    why: MIN and MAX keep the type and skip NULL.
    sql: SELECT MIN(d), MAX(d), MAX(ts) FROM t
    rows: [["1969-07-20", "2024-02-29", "2024-02-29 12:30:45"]]

  - name: parts-of-a-date
    why: Months and days count from 1.
    sql: SELECT EXTRACT(YEAR FROM d), EXTRACT(MONTH FROM d), EXTRACT(DAY FROM d) FROM t
    rows: [[1969, 7, 20], [2023, 12, 31], [2024, 2, 29], [null, null, null]]

  - name: parts-of-a-time
    why: Hours run from 0 to 23.
    sql: SELECT EXTRACT(HOUR FROM ts), EXTRACT(MINUTE FROM ts) FROM t WHERE id < 4
    rows: [[0, 0], [12, 30], [23, 59]]

  - name: adding-days
    why: A day later may be in the next month or year.
    sql: SELECT CAST(d + INTERVAL '1' DAY AS DATE) FROM t WHERE id < 3
    rows: [["2024-01-01"], ["2024-03-01"]]

  - name: adding-months-stops-at-the-last-day
    why: A day that the target month lacks becomes its last day.
    sql: SELECT CAST(d + INTERVAL '2' MONTH AS DATE) FROM t WHERE id = 2
    rows: [["2024-02-29"]]
    rejects:
      - [["2024-03-02"]]

  - name: days-between-dates
    why: The difference of two dates is a number of days.
    sql: SELECT d - DATE '2024-01-01' FROM t WHERE id < 3
    rows: [[-1], [59]]

  - name: date-to-text
    why: The text is in ISO form.
    sql: SELECT CAST(d AS VARCHAR(10)) || '!' FROM t WHERE id = 3
    rows: [["1969-07-20!"]]
