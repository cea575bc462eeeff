"""Files that an earlier version read, and next year's files."""

from corpus.core.files.opening import digest_files
from terminology import lexicon
from terminology.models import Release
from terminology.services import releases
from tests.terminology.files import MESH, write
from tests.terminology.vocabulary_files import GROUPS


def in_use():
    return list(Release.objects.live().values_list("name", flat=True))


def test_a_file_is_read_anew_once_its_reader_has_changed(cli, tmp_path):
    path = write(tmp_path, "mesh.xml", MESH)
    Release.objects.create(name="old.xml", format="mesh", digest=digest_files([path]), state="live")
    cli("import_terminology", path, write(tmp_path, "icd10gm2025syst_gruppen.txt", GROUPS))
    later = write(tmp_path, "icd10gm2026syst_gruppen.txt", GROUPS.replace("Weitere", "Andere"))
    cli("import_terminology", path, later)
    assert in_use() == ["mesh.xml", later.name]
    assert Release.objects.filter(format="mesh").count() == 2


def test_a_code_that_was_stored_under_an_old_id_joins_todays(cli, tmp_path):
    old = Release.objects.create(name="old.tsv", format="term-table", state="live")
    term = ["de", "Herzschwäche", 1, "", 0]
    releases.store_entries(old, [["ICD-10:I50", [term], [], [], [], "", []]])
    cli("import_terminology", write(tmp_path, "new.tsv", "concept\ten\nICD-10:I50\tWeak heart\n"))
    thesaurus = lexicon.current().thesaurus
    assert thesaurus.resolve("ICD-10:I50") == "ICD-10-GM:I50"
    assert thesaurus.names("ICD-10-GM:I50") == {"de": "Herzschwäche", "en": "Weak heart"}
