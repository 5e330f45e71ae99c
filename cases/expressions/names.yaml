suite: Names, aliases and stars
include: [../tables/staff.sql]
cases:
  - name: names-ignore-case
    why: Keywords and unquoted names may be in any case.
    sql: select NAME from EMP where Id = 1
    rows: [["ann"]]

  - name: quoted-name
    why: Quotes allow a space or a keyword in a name.
    sql: |
      SELECT "full name", "order"
      FROM (SELECT name AS "full name", id AS "order" FROM emp) AS e
      WHERE "order" = 2
    columns: [full name, order]
    rows: [["bob", 2]]

  - name: alias-without-as
    why: AS is optional for columns and tables.
    sql: SELECT e.name who FROM emp e WHERE e.id = 1
    columns: [who]
    rows: [["ann"]]

  - name: where-reads-the-column-not-the-alias
    why: WHERE runs before the select list.
    sql: SELECT pay + 100 AS pay FROM emp WHERE pay < 40
    rows: [[120], [130]]
    rejects:
      - []

  - name: swapped-aliases
    why: An alias does not change what the next item of the list means.
    sql: SELECT id AS pay, pay AS id FROM emp WHERE name = 'cy'
    rows: [[3, 30]]
    rejects:
      - [[3, 3]]

  - name: table-alias-may-be-another-tables-name
    why: The alias wins over the table of that name.
    sql: |
      SELECT dept.name, emp.title FROM emp dept
      JOIN dept emp ON dept.dept_id = emp.id WHERE dept.id = 3
    rows: [["cy", "ops"]]

  - name: stars-beside-columns
    why: A star expands where it stands, and may repeat a column.
    sql: SELECT title, dept.*, id FROM dept WHERE id = 1
    rows: [["sales", 1, "sales", 100, 1]]

  - name: repeated-output-names
    why: Two result columns may have one name.
    sql: SELECT emp.id, dept.id FROM emp JOIN dept ON dept_id = dept.id WHERE name = 'cy'
    columns: [id, id]
    rows: [[3, 2]]

  - name: comments
    why: Both kinds of comment are white space.
    sql: |
      SELECT id /* , title */ FROM dept -- WHERE id = 1
      WHERE id = 2
    rows: [[2]]
