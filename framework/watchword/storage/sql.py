"""peewee, which builds our queries. Import it from here, never directly."""

import logging
import sys
from typing import TYPE_CHECKING, Any

# peewee imports each driver that is installed. psycopg alone would add a tenth to the memory and the
# start-up time of a server that uses SQLite. `postgres.py` imports it when it is needed.
_hidden = {"psycopg", "psycopg2", "pymysql", "MySQLdb"} - sys.modules.keys()
sys.modules.update(dict.fromkeys(_hidden))  # type: ignore[arg-type]
try:
    from peewee import SQL, PeeweeException, PostgresqlDatabase, Query, Select, SqliteDatabase, fn
    from peewee import Table as _Table
finally:
    for _name in _hidden:
        del sys.modules[_name]

# At debug level it would log each query's values.
logging.getLogger("peewee").setLevel(logging.INFO)


class Table(_Table):
    """`Table("name", ("a", "b"))` has its columns as attributes, which this tells mypy."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


__all__ = ["SQL", "PeeweeException", "PostgresqlDatabase", "Query", "Select", "SqliteDatabase", "Table", "fn"]
