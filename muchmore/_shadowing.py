"""Telling when a program's own module hides one of ours, whose names are common."""

import sys
from importlib.util import find_spec
from pathlib import Path

from muchmore.errors import ShadowedPackageError

# The folder that holds this package and the others of MuchMore.
ROOT = Path(__file__).resolve().parents[1]
# What an Annotator imports into the caller's process. A home has a process of its own.
PACKAGES = ("corpus", "jobs", "linguistics", "mining", "terminology", "wsd")


def check_packages() -> None:
    """Raises ShadowedPackageError if importing one of PACKAGES would give another module."""
    for name in PACKAGES:
        spec = sys.modules[name].__spec__ if name in sys.modules else find_spec(name)
        origin = spec.origin if spec else None
        if not origin or Path(origin).resolve() != ROOT / name / "__init__.py":
            raise ShadowedPackageError(
                f"{origin or f'Another module named {name}'} shadows MuchMore's package "
                f"“{name}”. Rename it, or use muchmore.open(), which it does not affect."
            )
