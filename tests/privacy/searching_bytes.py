"""Looking for words in the bytes of a home's files."""

import gzip
import re
import subprocess
import zipfile

import marisa_trie
import tantivy

from retrieval.core import fields


def files_holding(home, *stems):
    """Give the middle of a word, which its lemma, folded spelling and prefixed forms share."""
    pattern = re.compile(b"|".join(stem.encode() for stem in stems), re.IGNORECASE)
    return sorted(
        path.relative_to(home).as_posix()
        for path in home.rglob("*")
        if path.is_file() and any(map(pattern.search, _contents(path)))
    )


def _contents(path):
    if "sqlite3" in path.name:
        # Closing a file drops all of this process's locks on it, SQLite's too.
        yield subprocess.run(["cat", path], capture_output=True, check=False).stdout
        return
    raw = path.read_bytes()
    yield from (raw, raw.replace(b"\0", b""), path.name.encode())
    if path.suffix == ".marisa":
        # A trie scatters its keys' letters.
        trie = marisa_trie.BinaryTrie()
        trie.load(str(path))
        yield b"\n".join(trie.keys())
    elif path.name == "meta.json":
        # So does an index's dictionary, which lists the terms of deleted entries too.
        searcher = tantivy.Index.open(str(path.parent)).searcher()
        for field in fields.TABLE:
            yield from (term.encode() for term, _ in searcher.terms_with_prefix(field.name, ""))
    elif raw.startswith(b"\x1f\x8b"):
        yield gzip.decompress(raw)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from map(archive.read, archive.namelist())
