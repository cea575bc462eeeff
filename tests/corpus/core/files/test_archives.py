import tempfile
import zipfile

import pytest

from corpus.core import limits
from corpus.core.files.archives import unpacked
from jobs.core.errors import FileError
from tests.corpus.samples import saved, tarred, zipped


def contents(paths):
    with unpacked(paths) as files:
        return [(path.name, path.read_bytes()) for path in files]


def test_archives_and_folders_stand_for_their_files_without_litter(tmp_path):
    inner = tarred({"./x/a.txt": b"1", "y/a.txt": b"2", "x/._a.txt": b"-"})
    workbook = zipped({"[Content_Types].xml": b""})
    outer = zipped({"in.tgz": inner, "__MACOSX/b": b"-", "d/": b"", "table": workbook})
    saved(tmp_path, {"data": outer, ".DS_Store": b"-", "z.txt": b"3"})
    expected = [("a.txt", b"1"), ("a.txt", b"2"), ("table", workbook), ("z.txt", b"3")]
    assert contents([tmp_path]) == expected


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_no_path_leads_out_of_the_temporary_folder(tmp_path, monkeypatch, pack):
    (scratch := tmp_path / "a" / "b").mkdir(parents=True)
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    names = ["../../one", f"{tmp_path}/a/two", "..\\..\\three", "x/../../../four", "y" * 400]
    paths = saved(tmp_path, {"archive": pack(dict.fromkeys(names, b"text"))})
    with unpacked(paths) as files:
        assert len(files) == 5
        assert all(path.resolve().is_relative_to(scratch) for path in files)
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "a", scratch, *paths]


def test_links_are_not_followed(tmp_path):
    (own,) = saved(tmp_path, {"own.txt": b"private"})
    (folder := tmp_path / "folder").mkdir()
    (folder / "link.txt").symlink_to(own)
    saved(folder, {"a.tar": tarred({"l": str(own), "d": str(tmp_path), "d/own.txt": b"new"})})
    assert contents([folder]) == [("own.txt", b"new")]
    assert own.read_bytes() == b"private"


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize(
    ("limit", "enough"), [("ARCHIVE_BYTES", 2000), ("ARCHIVE_MEMBERS", 2)], ids=str
)
def test_the_limits_hold_for_all_archives_together(tmp_path, monkeypatch, pack, limit, enough):
    paths = saved(tmp_path, dict.fromkeys("ab", pack({"x": b"x" * 1000})))
    monkeypatch.setattr(limits, limit, enough)
    assert len(contents(paths)) == 2
    monkeypatch.setattr(limits, limit, enough - 1)
    with pytest.raises(FileError, match="over the limit"):
        contents(paths)


def test_nesting_is_limited(tmp_path):
    data = zipped({"b.zip": zipped({"c.zip": zipped({"x": b"x"})})})
    assert contents(saved(tmp_path, {"a.zip": data})) == [("x", b"x")]
    with pytest.raises(FileError, match="nested over the limit of 3"):
        contents(saved(tmp_path, {"a.zip": zipped({"a.zip": data})}))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"a": b"1"})[:-30], "cut off"),
        (tarred({"a": b"1", "b": b"2"}, "w")[:1024], "cut off"),
        (tarred({"x" * 2_000_000: b"1"}), "impossible size|damaged"),
        (zipped({"a": b"1"}, zipfile.ZIP_BZIP2), "compression method"),
    ],
    ids=range(4),
)
def test_a_damaged_archive_is_refused(tmp_path, data, cause):
    with pytest.raises(FileError, match=cause):
        contents(saved(tmp_path, {"archive": data}))
