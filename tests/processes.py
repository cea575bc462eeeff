"""Running the product as users do: in processes of its own."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass

import psutil

MUCHMORE = [sys.executable, "-m", "muchmore_site"]


def muchmore(home, *arguments, check=True, **environment):
    done = subprocess.run(
        [*MUCHMORE, *map(str, arguments)],
        env={**os.environ, "MUCHMORE_HOME": str(home), **environment},
        capture_output=True,
        text=True,
    )
    assert not check or done.returncode == 0, done.stderr
    return done


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return result


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def kill_with_children(process):
    if process.poll() is None:
        for member in [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]:
            member.kill()
    process.wait()


@contextmanager
def started(command, home=None, cwd=None, **environment):
    environment = {**os.environ, **({"MUCHMORE_HOME": str(home)} if home else {}), **environment}
    with subprocess.Popen(
        list(map(str, command)), env=environment, cwd=cwd, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield process
        finally:
            kill_with_children(process)


@dataclass
class Server:
    url: str
    password: str | None

    def get(self, path):
        request = urllib.request.Request(self.url + path, headers={"X-Forwarded-Proto": "https"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
            return response.read()

    def json(self, path):
        return json.loads(self.get(path))

    def is_ready(self):
        try:
            return self.get("/healthz")
        except urllib.error.URLError:
            return False


@contextmanager
def serving(home, command=MUCHMORE, cwd=None, **environment):
    with started([*command, "serve", "--port", free_port()], home, cwd, **environment) as process:
        address = re.search(r"http://[\d.:]+", process.stdout.readline())[0]
        password = re.search(r"with the password (\S+)", process.stdout.readline())
        server = Server(address, password and password[1])
        wait_until(server.is_ready)
        yield server
