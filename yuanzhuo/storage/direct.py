"""Single statements straight to PostgreSQL's driver.

A message that arrives alone takes a handful of them, and SQLAlchemy's pool and its bridge to asyncio
would cost three times what the statements do.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

import psycopg
from sqlalchemy import ClauseElement, Compiled, exc
from sqlalchemy.ext.asyncio import AsyncEngine

Connection = psycopg.AsyncConnection[tuple[Any, ...]]

_CONNECTIONS = 3


async def connect(engine: AsyncEngine, name: str = "yuanzhuo") -> Connection:
    return await psycopg.AsyncConnection.connect(
        engine.url.set(drivername="postgresql").render_as_string(hide_password=False),
        autocommit=True,
        application_name=name,
        connect_timeout=10,
        keepalives_idle=5,
        keepalives_interval=5,
        keepalives_count=3,
        tcp_user_timeout=20_000,
    )


class Direct:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._idle: list[Connection] = []
        self._places = asyncio.Semaphore(_CONNECTIONS)
        self._compiled: dict[ClauseElement, Compiled] = {}

    async def run(self, statement: ClauseElement, values: Mapping[str, Any]) -> list[tuple[Any, ...]]:
        """Raises SQLAlchemy's errors, like any other way to the database. It may run twice."""
        if (compiled := self._compiled.get(statement)) is None:
            compiled = self._compiled[statement] = statement.compile(dialect=self._engine.dialect)
        async with self._places:
            try:
                if self._idle:
                    connection = self._idle.pop()
                    try:
                        return await self._on(connection, compiled, values)
                    except psycopg.OperationalError:
                        await self.aclose()  # the server may have restarted since they were last used
                return await self._on(await connect(self._engine), compiled, values)
            except psycopg.Error as error:
                raise exc.DBAPIError.instance(None, None, error, psycopg.Error) from None

    async def _on(
        self, connection: Connection, compiled: Compiled, values: Mapping[str, Any]
    ) -> list[tuple[Any, ...]]:
        try:
            cursor = await connection.execute(compiled.string, compiled.construct_params(dict(values)))
            rows = await cursor.fetchall()
        except BaseException:
            await connection.close()
            raise
        self._idle.append(connection)
        return rows

    async def aclose(self) -> None:
        while self._idle:
            await self._idle.pop().close()
