"""A home's process: it sets up Django, then answers calls until its standard input ends."""

import json
import os
import sys
from functools import cache
from types import ModuleType
from typing import Any

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection

from jobs.core.errors import ServiceDown, UserError
from muchmore.errors import HomeError, InputError, MuchMoreError
from muchmore_site import cli


def main() -> None:
    """Reads a call from each line of standard input, and writes a line in reply."""
    # The pipe carries replies alone; whatever else is printed goes to standard error.
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    for line in sys.stdin.buffer:
        print(json.dumps(_reply(*json.loads(line))), file=replies, flush=True)


def _reply(function: str, arguments: dict[str, Any]) -> dict[str, Any]:
    failure: MuchMoreError
    try:
        calls = _open_home()
        close_old_connections()
        return {"result": getattr(calls, function)(**arguments)}
    except MuchMoreError as error:
        failure = error
    except UserError as error:
        failure = InputError(str(error))
    except (DatabaseError, OSError, ServiceDown) as error:
        failure = HomeError(f"The home at {os.environ['MUCHMORE_HOME']} cannot be used: {error}")
    return {"error": type(failure).__name__, "message": str(failure)}


@cache
def _open_home() -> ModuleType:
    cli.set_up(with_home=False)
    # The caller's DATABASE_URL may name its own database, which must not be migrated.
    if "terminology_release" not in connection.introspection.table_names():
        raise HomeError(_why_no_home())
    cli.open_home("python")
    from muchmore import _calls

    return _calls


def _why_no_home() -> str:
    if os.environ.get("DATABASE_URL"):
        return (
            "DATABASE_URL names a database without MuchMore's tables. If it is meant for another "
            'program, pass environment={"DATABASE_URL": ""} to muchmore.open().'
        )
    return f"The database in {settings.HOME} is empty. `muchmore load` fills a new home."


if __name__ == "__main__":
    main()
