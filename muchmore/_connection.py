"""The caller's end of the pipe to a home's process: a line of JSON each way for each call."""

import json
import os
import subprocess
import sys
import threading
import weakref
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from muchmore._shadowing import ROOT
from muchmore.errors import HomeError, InputError

_ERRORS = {error.__name__: error for error in (HomeError, InputError)}
_SECONDS_TO_END = 2


class Connection:
    """Calls the functions of `_calls` in a child process, which is started whenever none runs."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        # Our packages come first, so that none of the caller's modules can shadow them there.
        path = os.pathsep.join(filter(None, [str(ROOT), variables.get("PYTHONPATH")]))
        # The caller's Redis may be another program's. Workers find waiting jobs without it.
        self._variables = {**variables, "PYTHONPATH": path, "REDIS_URL": ""}
        self._closed = False
        # By process id: a fork must share neither its parent's pipe nor a lock that is held.
        self._turns: dict[int, threading.Lock] = {}
        self._children: dict[int, subprocess.Popen[bytes]] = {}
        weakref.finalize(self, _end_child, self._children)

    def call(self, function: str, **arguments: Any) -> Any:
        """Returns the function's result, or raises its error."""
        request = json.dumps([function, arguments]).encode() + b"\n"
        with self._turn():
            if self._closed:
                raise HomeError("This home has been closed. Open it again with muchmore.open().")
            reply = self._exchange(self._child(), request)
        if "error" in reply:
            raise _ERRORS[reply["error"]](reply["message"])
        return reply["result"]

    def close(self) -> None:
        """Ends the child, once a call that is under way has returned."""
        with self._turn():
            self._closed = True
            _end_child(self._children)

    def _turn(self) -> threading.Lock:
        return self._turns.setdefault(os.getpid(), threading.Lock())

    def _child(self) -> subprocess.Popen[bytes]:
        child = self._children.get(os.getpid())
        if child is None or child.poll() is not None:
            _end_child(self._children)
            child = self._children[os.getpid()] = subprocess.Popen(
                [sys.executable, "-P", "-m", "muchmore._serving"],
                env=self._variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # Ctrl-C at the caller's prompt is not meant for it.
                start_new_session=True,
            )
        return child

    def _exchange(self, child: subprocess.Popen[bytes], request: bytes) -> dict[str, Any]:
        assert child.stdin and child.stdout
        line = b""
        try:
            with suppress(BrokenPipeError):
                child.stdin.write(request)
                child.stdin.flush()
            line = child.stdout.readline()
        except BaseException:
            # After an interrupt, the late reply would be taken for that of the next call.
            child.kill()
            raise
        finally:
            if not line.endswith(b"\n"):
                _end_child(self._children)
        if not line.endswith(b"\n"):
            raise HomeError(
                f"The home's process ended with status {child.returncode}; standard error may "
                "say why. The next call starts it again."
            )
        return json.loads(line)


def _end_child(children: dict[int, subprocess.Popen[bytes]]) -> None:
    """Closes the pipe, on which the child ends. A fork of the caller may hold it open."""
    if child := children.pop(os.getpid(), None):
        try:
            child.communicate(timeout=_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            child.kill()
            child.communicate()
