"""The secret key that is generated once for a home."""

import secrets
from pathlib import Path

from filelock import FileLock


def secret_key_of(home: Path) -> str:
    """Reads the home's secret key, after creating the home and the key if need be."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = home / "secret_key"
    with FileLock(home / "secret_key.lock"):
        if not (file.exists() and file.stat().st_size):
            file.touch(mode=0o600)
            file.write_text(secrets.token_urlsafe(50))
    return file.read_text().strip()
