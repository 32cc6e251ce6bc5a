"""The schema. Only the builder imports this: SQLAlchemy takes several times longer to load than a question takes."""

from __future__ import annotations

from sqlalchemy import Column, Integer, LargeBinary, MetaData, Text
from sqlalchemy import Table as SqlAlchemyTable

from puzzlebase.db.layout import Table


def catalogue() -> SqlAlchemyTable:
    texts = (Column(name, Text, nullable=False) for name in ("name", "puzzle", "size", "goal", "counts", "digest"))
    numbers = (Column(name, Integer, nullable=False) for name in ("bytes", "checksum"))
    return SqlAlchemyTable("catalogue", MetaData(), *texts, *numbers)


def data_tables(table: Table) -> list[SqlAlchemyTable]:
    """Each is keyed by an INTEGER PRIMARY KEY, so the table is its own index."""
    value_type = Integer if table.storage == "rows" else LargeBinary
    return [
        SqlAlchemyTable(
            name,
            MetaData(),
            Column(key, Integer, primary_key=True),
            Column(value, value_type(), nullable=False),
            Column(checksum, Integer, nullable=False),
        )
        for name, (key, value, checksum) in table.sql_tables
    ]
