"""Names for worker processes, by which a death on this machine is seen at once."""

import os
import socket

import psutil


def machine_name() -> str:
    """Returns the name by which jobs are bound to this machine."""
    return socket.gethostname()


def process_name() -> str:
    """Names this process as "machine:pid"."""
    return f"{machine_name()}:{os.getpid()}"


def has_died(name: str) -> bool:
    """Whether a process of this machine has ended. Of another's, only the lease can tell."""
    host, _, pid = name.rpartition(":")
    if host != machine_name():
        return False
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
