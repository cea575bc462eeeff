"""Reading bundle.toml, the list of what `muchmore load` takes."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corpus.core.files import read_text
from jobs.core.errors import FileError

KINDS = {list: "a list", dict: "a table", bool: "true or false", str: "text"}


@dataclass(frozen=True)
class BundledCorpus:
    name: str
    paths: list[str]
    public: bool | None
    searchable: bool | None


@dataclass(frozen=True)
class Bundle:
    sample: bool
    terminology: list[str]
    coindexing: list[str]
    corpora: list[BundledCorpus]


@dataclass(frozen=True)
class _Table:
    file: Path
    name: str
    values: dict[str, Any]

    def allow(self, *keys: str) -> None:
        for key in self.values.keys() - set(keys):
            raise self._fault(key, f"unknown setting; use {', '.join(keys)}")

    def get(self, key: str, kind: type) -> Any:
        value = self.values.get(key)
        if value is not None and not isinstance(value, kind):
            raise self._fault(key, f"must be {KINDS[kind]}")
        return value

    def table(self, key: str) -> "_Table":
        return _Table(self.file, f"{self.name}{key}.", self.get(key, dict) or {})

    def files(self, key: str, required: bool = False) -> list[str]:
        names = self.get(key, list) or []
        if required and not names:
            raise self._fault(key, "names no file")
        return [self._existing(key, name) for name in names]

    def _existing(self, key: str, name: object) -> str:
        path = self.file.parent / str(name)
        if not path.is_file():
            raise self._fault(key, f"there is no file {name}")
        return str(path.absolute())

    def _fault(self, key: str, cause: str) -> FileError:
        return FileError(str(self.file), cause, self.name + key)


def read_bundle(folder: Path) -> Bundle:
    """Checks the whole list, so that a slip in its last line does not show after minutes."""
    file = folder if folder.is_file() else folder / "bundle.toml"
    if not file.is_file():
        raise FileError(str(file), "there is no such file")
    try:
        top = _Table(file, "", tomllib.loads(read_text(file)))
    except tomllib.TOMLDecodeError as error:
        raise FileError(str(file), str(error)) from None
    top.allow("sample", "terminology", "coindexing", "corpora", "gold")
    corpora = top.table("corpora")
    return Bundle(
        bool(top.get("sample", bool)),
        top.files("terminology"),
        top.files("coindexing"),
        [_corpus(name, corpora.table(name)) for name in corpora.values],
    )


def _corpus(name: str, table: _Table) -> BundledCorpus:
    table.allow("files", "public", "searchable")
    files = table.files("files", required=True)
    return BundledCorpus(name, files, table.get("public", bool), table.get("searchable", bool))
