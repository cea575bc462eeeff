"""Errors whose message is meant for the person who asked for the work."""

from linguistics.messages import joined


class UserError(Exception):
    """Bad input or a refused request: shown as its message, never as a traceback."""


class FileError(UserError):
    """A fault in a file, named with the file, the position in it and the cause."""

    def __init__(self, file: str, cause: str, position: str = "") -> None:
        super().__init__(joined(": ", [joined(", ", filter(None, [file, position])), cause]))
        self.file = file
        self.cause = cause
        self.position = position


class ServiceDown(Exception):
    """A server that the work depends on does not answer. Jobs wait for it; pages say so."""
