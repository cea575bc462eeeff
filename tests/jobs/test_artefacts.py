from jobs import artefacts


def test_a_machine_drops_its_copy_of_a_build_that_another_has_removed(home, settings, tmp_path):
    backend = "django.core.files.storage.FileSystemStorage"
    shared = {"BACKEND": backend, "OPTIONS": {"location": tmp_path / "shared"}}
    settings.STORAGES = {**settings.STORAGES, "shared": shared}

    def build(word):
        settings.HOME = tmp_path / "worker"
        artefacts.ensure("words", word, lambda folder: (folder / "word").write_text(word))
        artefacts.remove_unused_builds()
        settings.HOME = tmp_path / "portal"
        return artefacts.load("words", lambda folder: (folder / "word").read_text())

    assert build("deleted") == "deleted"
    unfinished = tmp_path / "portal/artefacts/words/unfinished"
    unfinished.mkdir()
    assert build("kept") == "kept"
    assert [path.read_text() for path in tmp_path.rglob("word")] == ["kept"] * 3
    assert unfinished.exists()
