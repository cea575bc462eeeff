"""Real PostgreSQL, Redis and OpenSearch on loopback, for the full tests and the benchmarks."""

import os
import shutil
import subprocess
import tempfile
import urllib.request
from contextlib import contextmanager
from pathlib import Path

from tests.processes import free_port, kill_with_children, wait_until

OPENSEARCH = Path(os.environ.get("MUCHMORE_TEST_OPENSEARCH", "/opt/muchmore-opensearch"))
# PostgreSQL and OpenSearch refuse to run as root.
ACCOUNT = {"user": "nobody", "group": "nogroup"} if os.geteuid() == 0 else {}


def program(name):
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    path = debian[-1] if debian else shutil.which(name)
    assert path, f"{name} is not installed"
    return str(path)


class Daemon:
    """A server that a test can stop and start again."""

    def __init__(self, url, command, is_ready, folder, **environment):
        self.url = url
        self._command = list(map(str, command))
        self._is_ready = is_ready
        self.folder = folder
        self._environment = {**os.environ, **environment}

    def start(self):
        with (self.folder / "output").open("a") as output:
            self._process = subprocess.Popen(
                self._command,
                cwd=self.folder,
                env=self._environment,
                stdout=output,
                stderr=output,
                **ACCOUNT,
            )
        wait_until(lambda: self._process.poll() is not None or self._is_ready(), 600)
        assert self._process.poll() is None, (self.folder / "output").read_text()

    def stop(self):
        kill_with_children(self._process)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def _folder():
    with tempfile.TemporaryDirectory(prefix="muchmore-server-") as name:
        _hand_over(Path(name))
        yield Path(name)


def _hand_over(folder):
    for path in (folder, *folder.rglob("*")) if ACCOUNT else ():
        shutil.chown(path, **ACCOUNT)


def _succeeds(*command):
    return subprocess.run(list(map(str, command)), capture_output=True).returncode == 0


@contextmanager
def postgresql():
    port = free_port()
    with _folder() as folder:
        setup = [
            program("initdb"),
            "-U",
            "muchmore",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "-N",
            "data",
        ]
        subprocess.run(setup, cwd=folder, check=True, capture_output=True, **ACCOUNT)
        command = [program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        probe = program("pg_isready"), "-h", "127.0.0.1", "-p", port
        url = f"postgres://muchmore@127.0.0.1:{port}/postgres"
        with Daemon(url, command, lambda: _succeeds(*probe), folder) as server:
            yield server


def new_database(server):
    name = f"test{os.urandom(6).hex()}"
    assert _succeeds(program("psql"), server.url, "-c", f"CREATE DATABASE {name}")
    return f"{server.url.rpartition('/')[0]}/{name}"


@contextmanager
def redis():
    """It saves nothing, so a restart loses all messages."""
    port = free_port()
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
    probe = program("redis-cli"), "-p", port, "ping"
    url = f"redis://127.0.0.1:{port}"
    with _folder() as folder, Daemon(url, command, lambda: _succeeds(*probe), folder) as server:
        yield server


@contextmanager
def opensearch():
    installed = OPENSEARCH / "libexec/opensearch"
    assert installed.is_dir(), f"OpenSearch is not in {OPENSEARCH}"
    port = free_port()
    url = f"http://127.0.0.1:{port}"

    def is_ready():
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return direct.open(f"{url}/_cluster/health?wait_for_status=yellow&timeout=1s").read()
        except OSError:
            return False

    with _folder() as folder:
        home = shutil.copytree(installed, folder / "opensearch")
        for name in ("plugins", "data", "extensions", "logs"):
            (home / name).mkdir(exist_ok=True)
        (home / "config/opensearch.yml").write_text(
            f"network.host: 127.0.0.1\nhttp.port: {port}\ntransport.port: {free_port()}\n"
            "discovery.type: single-node\n"
            "cluster.routing.allocation.disk.threshold_enabled: false\n"
        )
        _hand_over(folder)
        java = {"OPENSEARCH_JAVA_HOME": str(OPENSEARCH / "lib/jvm"), "OPENSEARCH_HOME": str(home)}
        with Daemon(url, [home / "bin/opensearch"], is_ready, folder, **java) as server:
            yield server
