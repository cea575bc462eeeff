"""Checks of callers' arguments, so that a wrong type is named before any work starts."""

import os
from pathlib import Path

from muchmore.errors import InputError


def check_strings(**arguments: object) -> None:
    """Raises InputError for the first argument that is not a string."""
    for name, value in arguments.items():
        if not isinstance(value, str):
            raise InputError(f"`{name}` must be a string, not {type(value).__name__}.")


def absolute_path(given: object) -> Path:
    """Resolves a path now, so that a later change of the working directory does not move it."""
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"A path must be a string or a Path, not {type(given).__name__}.")
    if given == "":
        raise InputError("A path must not be empty.")
    return Path(given).expanduser().absolute()
