"""Requests that outlast a bad connection, and downloads that go on where they broke off."""

import shutil
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import requests
import urllib3
from django.conf import settings

from corpus.core.limits import MEGABYTE
from jobs.core.errors import UserError
from linguistics.messages import message

T = TypeVar("T")
Progress = Callable[[int, int], None]

ATTEMPTS = 6
TIMEOUT_SECONDS = 45
LONGEST_PAUSE_SECONDS = 300
CHUNK_BYTES = 256 * 1024


class TransientError(Exception):
    """A failure that may be gone at the next attempt."""

    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.seconds = int(retry_after) if retry_after.isdecimal() else 0


def with_retries(
    attempt: Callable[[], T], address: str, pulse: Callable[[], None], attempts: int = ATTEMPTS
) -> T:
    """Repeats `attempt` after transient failures, with pauses in which `pulse` may cancel.

    urllib3's Retry covers neither a body that breaks off nor a cancel during its pauses.
    """
    host = urlsplit(address).netloc
    for number in count(1):
        try:
            return attempt()
        except TransientError as transient:
            failure = transient
        except requests.exceptions.SSLError:
            failure = TransientError(message("no secure connection could be made"))
        except (requests.ConnectionError, requests.Timeout):
            failure = TransientError(
                message("it cannot be reached; check the connection and HTTPS_PROXY")
            )
        except (requests.exceptions.ChunkedEncodingError, urllib3.exceptions.HTTPError):
            failure = TransientError(message("the connection broke off"))
        except requests.RequestException as error:
            raise UserError(
                message("{address} cannot be fetched: {error}", address=address, error=error)
            ) from None
        if number >= attempts:
            break
        pause = max(failure.seconds, settings.DOWNLOAD_PAUSE * 2 ** (number - 1))
        until = time.monotonic() + min(pause, LONGEST_PAUSE_SECONDS)
        while (left := until - time.monotonic()) > 0:
            pulse()
            time.sleep(min(left, 0.5))
    raise UserError(
        message(
            "{host} failed {n:,} times: {failure}. Try again later.",
            host=host,
            n=attempts,
            failure=failure,
        )
    )


def expect_success(response: requests.Response) -> None:
    """Raises TransientError for a status worth another attempt, and UserError for other faults."""
    status = message("it answered {status}", status=f"{response.status_code} {response.reason}")
    if response.status_code == 429 or response.status_code >= 500:
        raise TransientError(status, response.headers.get("Retry-After", ""))
    if not response.ok:
        raise UserError(
            message(
                "{address}: {status}. The address may have changed.",
                address=response.url,
                status=status,
            )
        )


def download(address: str, target: Path, progress: Progress) -> None:
    """Fetches a file, resuming where it broke off. `target` appears only when it is complete."""
    if not target.exists():
        transfer = _Transfer(address, target, progress)
        with_retries(transfer.attempt, address, transfer.report)


class _Transfer:
    def __init__(self, address: str, target: Path, progress: Progress) -> None:
        self.address, self.target, self.progress = address, target, progress
        self.part = target.with_name(f"{target.name}.part")
        # Names the server's version of the file, so that two versions are never joined.
        self.validator = target.with_name(f"{target.name}.validator")
        self.done = self.total = 0
        target.parent.mkdir(parents=True, exist_ok=True)
        self.part.touch()
        self.validator.touch()

    def report(self) -> None:
        self.progress(self.done, self.total)

    def attempt(self) -> None:
        self.report()
        headers = {"Accept-Encoding": "identity"}
        have = self.part.stat().st_size
        if have and (validator := self.validator.read_text()):
            headers |= {"Range": f"bytes={have}-", "If-Range": validator}
        with requests.get(
            self.address, headers=headers, stream=True, timeout=TIMEOUT_SECONDS
        ) as response:
            resumed = response.status_code == 206
            fits = response.headers.get("Content-Range", "").startswith(f"bytes {have}-")
            if response.status_code == 416 or (resumed and not fits):
                self.validator.write_text("")
                raise TransientError(message("it could not continue the file"))
            expect_success(response)
            if response.headers.get("Content-Type", "").startswith("text/html"):
                raise UserError(
                    message(
                        "{address} gave a web page instead of {file}.",
                        address=self.address,
                        file=self.target.name,
                    )
                )
            self._receive(response, have if resumed else 0)
        self.part.rename(self.target)

    def _receive(self, response: requests.Response, start: int) -> None:
        length = response.headers.get("Content-Length", "")
        self.done, self.total = start, start + int(length) if length.isdecimal() else 0
        if self.total - start > shutil.disk_usage(self.part).free:
            raise UserError(
                message(
                    "{file} needs {n:,} MB, more than the disk has free.",
                    file=self.target.name,
                    n=self.total // MEGABYTE,
                )
            )
        with self.part.open("ab" if start else "wb") as file:
            if not start:
                tag = response.headers.get("ETag", "")
                date = response.headers.get("Last-Modified", "")
                self.validator.write_text(tag if tag.startswith('"') else date)
            # Undecoded, since ranges count the bytes as sent; the readers unpack gzip themselves.
            for chunk in response.raw.stream(CHUNK_BYTES, decode_content=False):
                self.done += file.write(chunk)
                self.report()
