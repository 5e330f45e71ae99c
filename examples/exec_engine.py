"""A complete `exec:` engine. Put your own in the place of sqlite3.

truerows run -e 'exec:dialect=sqlite,command=python3 examples/exec_engine.py'
"""

import json
import sqlite3
import sys

database = sqlite3.connect(":memory:", isolation_level=None)

for line in sys.stdin:
    statement = json.loads(line)["sql"]
    try:
        reply: dict[str, object] = {"rows": database.execute(statement).fetchall()}
    except sqlite3.Error as error:
        reply = {"error": str(error)}
    print(json.dumps(reply), flush=True)
