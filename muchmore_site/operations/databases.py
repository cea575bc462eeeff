"""Copying all rows from one database to another, of either kind."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import AutoField

from jobs.core.errors import UserError

ROWS_AT_ONCE = 500


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """Connects to this file, migrates it to today's schema, and yields the connection's alias."""
    alias = f"file-{uuid.uuid4().hex}"
    options = {"default": {**settings.SQLITE, "NAME": path}}
    connections.settings[alias] = connections.configure_settings(options)["default"]
    try:
        loader = MigrationLoader(connections[alias])
        if loader.applied_migrations.keys() - loader.graph.nodes.keys():
            raise UserError("This was made by a newer MuchMore. Upgrade first.")
        if loader.graph.nodes.keys() - loader.applied_migrations.keys():
            call_command("migrate", database=alias, verbosity=0, interactive=False)
        yield alias
    finally:
        connections[alias].close()
        del connections[alias], connections.settings[alias]


def copy_rows(source: str, target: str) -> None:
    """Replaces all that the target holds, in one transaction, with the source at one moment."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    into = connections[target]
    quote = into.ops.quote_name
    with _snapshot(source), transaction.atomic(target), into.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
        for model in models:
            fields = model._meta.local_concrete_fields
            # Not bulk_create, which would stamp each row with the time of the copy.
            insert = "INSERT INTO {} ({}) VALUES ({})".format(
                quote(model._meta.db_table),
                ", ".join(quote(str(field.column)) for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            stored = model._base_manager.using(source).order_by()
            rows = stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                prepared = [
                    [f.get_db_prep_save(value, into) for f, value in zip(fields, row, strict=True)]
                    for row in batch
                ]
                cursor.executemany(insert, prepared)
        for statement in into.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        for model in models:
            if isinstance(model._meta.pk, AutoField):
                _skip_ids(target, model._meta.db_table, _last_id(source, model._meta.db_table))


def _last_id(alias: str, table: str) -> int:
    """The highest id that the table has given out, also to a row that is gone."""
    query = "SELECT seq FROM sqlite_sequence WHERE name = %s"
    if connections[alias].vendor == "postgresql":
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, 'id')::regclass)"
    with connections[alias].cursor() as cursor:
        cursor.execute(query, [table])
        return (cursor.fetchone() or [0])[0] or 0


def _skip_ids(alias: str, table: str, last: int) -> None:
    """Jobs and forms name rows by id, so a deleted row's id must never mean a new one."""
    if last <= _last_id(alias, table):
        return
    with connections[alias].cursor() as cursor:
        if connections[alias].vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


@contextmanager
def _snapshot(alias: str) -> Iterator[None]:
    with transaction.atomic(alias), connections[alias].cursor() as cursor:
        if connections[alias].vendor == "postgresql":
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
