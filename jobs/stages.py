"""Declaring what a stage of the refresh is made from, and telling when it is stale.

A stage derives one thing from the database. It reads only its declared inputs, so its *stamp*, a
hash of them, says whether a build is current, and any order of changes ends as a fresh load does.
The one exception is declared too: an input with a `Lag` may change a little in a large home before
a slow stage follows it.
"""

import json
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from jobs import artefacts
from jobs.models import Artefact

_RECORD = "inputs.json"


@dataclass(frozen=True)
class Lag:
    """How much may change before a stage follows: less than `share`, from `from_size` items on."""

    share: float
    from_size: int

    def allows(self, changed: int, size: int) -> bool:
        """Whether this many changed items may wait, in something of this size."""
        small = size < self.from_size or not settings.ALLOW_LAG
        return not changed or (not small and changed < self.share * size)


@dataclass(frozen=True)
class Input:
    """Something that a stage reads."""

    name: str
    # Gives a JSON value that differs whenever the input does. Every refresh calls it.
    version: Callable[[], Any]
    # The earlier stage that makes it, if any.
    made_by: "Stage | None" = None
    # Lists it as pairs of an item's identity and its content, by which a lag counts changes.
    items: Callable[[], Iterable[tuple[object, object]]] = tuple
    # What a lag's share is taken of; by default, the items that the build read.
    size: Callable[[], int] | None = None
    lag: Lag | None = None

    def lagging(self, lag: Lag) -> "Input":
        """Returns the same input for a stage that may be behind it by `lag`."""
        return replace(self, lag=lag)


# Lemmas, and the everyday words into which compounds are split, come from its dictionaries.
SIMPLEMMA = Input("simplemma", cache(partial(metadata.version, "simplemma")))


@dataclass(frozen=True)
class Stage:
    """The declaration of one derived thing. Its artefact, if it has one, bears its name."""

    name: str
    # Raised whenever the same inputs would give another result; every home then builds it again.
    format: int
    inputs: tuple[Input, ...]

    @property
    def artefact(self) -> Input:
        """The stage's current artefact, as an input of later stages."""
        return Input(self.name, partial(artefacts.stamp_of, self.name), made_by=self)

    @property
    def rows(self) -> Input:
        """The stage's rows, for a later stage that follows them one by one and not by its stamp."""
        return Input(self.name, tuple, made_by=self)

    @property
    def whole(self) -> Input:
        """The stamp of a stage that has no artefact, as an input of later stages."""
        return Input(self.name, self.stamp, made_by=self)

    def stamp(self) -> str:
        """Hashes the format and the inputs as they are now."""
        return self._stamp(self._versions())

    def ensure(self, build: Callable[[Path], None]) -> None:
        """Has `build` fill a new artefact, unless the one in place is current or within its lag.

        The inputs are noted first, so that a change during the build leaves it stale.
        """
        versions = self._versions()
        if self._still_serves(versions):
            return

        def build_and_record(folder: Path) -> None:
            for each in self.inputs:
                if each.lag:
                    np.save(_items_file(folder, each), _fingerprints(each))
            (folder / _RECORD).write_text(json.dumps(versions))
            build(folder)

        artefacts.ensure(self.name, self._stamp(versions), build_and_record)

    def _versions(self) -> dict[str, str]:
        versions = {each.name: artefacts.stamp(each.version()) for each in self.inputs}
        return versions | {"format": str(self.format)}

    def _stamp(self, versions: dict[str, str]) -> str:
        return artefacts.stamp(self.name, versions)

    def _still_serves(self, versions: dict[str, str]) -> bool:
        """Whether only lagging inputs have changed since the build, and each by little enough."""
        built = Artefact.objects.filter(name=self.name).first()
        if not (built and _RECORD in built.files and artefacts.is_whole(built)):
            return False
        folder = artefacts.folder_of(built)
        earlier = json.loads((folder / _RECORD).read_text())
        # A restore, or text that must be unlearned, has taken the build's stamp away.
        if self._stamp(earlier) != built.stamp or earlier.keys() != versions.keys():
            return False
        changed = {name for name in versions if versions[name] != earlier[name]}
        lagging = [each for each in self.inputs if each.lag and each.name in changed]
        return len(lagging) == len(changed) and all(_may_wait(each, folder) for each in lagging)


def in_order(stages: Iterable[Stage]) -> list[Stage]:
    """Lists the stages as given, but each after all that it is made from."""
    ordered: list[Stage] = []
    for stage in stages:
        ordered += [*in_order(each.made_by for each in stage.inputs if each.made_by), stage]
    return list(dict.fromkeys(ordered))


def _may_wait(changed: Input, folder: Path) -> bool:
    before = np.load(_items_file(folder, changed))
    # An item whose content changed is in the difference twice, under one identity.
    identities = np.unique(np.setxor1d(before, _fingerprints(changed)) >> 32)
    size = changed.size() if changed.size else len(before)
    return changed.lag is not None and changed.lag.allows(len(identities), size)


def _fingerprints(of: Input) -> NDArray[np.uint64]:
    """One number for each item: a hash of its identity, followed by one of the whole item."""
    hashes = (
        zlib.crc32(str(identity).encode()) << 32 | zlib.crc32(f"{content} {identity}".encode())
        for identity, content in of.items()
    )
    return np.fromiter(hashes, np.uint64)


def _items_file(folder: Path, of: Input) -> Path:
    return folder / f"input-{of.name}.npy"
