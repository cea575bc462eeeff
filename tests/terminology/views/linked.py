"""A home with a small MeSH, three other vocabularies and a word list."""

import shutil

import pytest

from terminology import links
from terminology.core.records import Link, LinkType
from tests.conftest import run_command, using_home
from tests.terminology.files import GERMAN, descriptor, mesh, write

FAILURE, EDEMA, GOUT, DIURETICS, FUROSEMIDE = "D006333", "D004487", "D006073", "D004232", "D005665"
FILES = {
    "desc.xml": mesh(
        descriptor(FAILURE, "Heart Failure", ["C14.280.434"]),
        descriptor(EDEMA, "Edema", ["C23.888.277"]),
        descriptor(GOUT, "Gout", ["C05.550"]),
        descriptor(DIURETICS, "Diuretics", ["D27.505"]),
        descriptor(FUROSEMIDE, "Furosemide", ["D02.065.884"], actions=[DIURETICS]),
    ),
    "german.tsv": GERMAN,
    "titles.tsv": "concept\ten\tde\n"
    "ICD-10:I50\tWeak pump\tPumpschwäche\n"
    "ICD-10:I50.9\tUnspecified\tNicht näher bezeichnet\n"
    "ICD-10:M10\tUrate disease\tUratleiden\n",
    "brands.tsv": "Präparat\tWirkstoff\tATC\nHarnofix\tFurosemid\tC03CA01\n",
    "ward.tsv": "Wort\tBedeutung\nZipperlein\tGicht\nStauungsbein\tÖdem bei Herzinsuffizienz\n",
}
# By the subject's German name.
PROPOSED = {
    "Pumpschwäche": (LinkType.SAME, (FAILURE,), "mapping + name", 0.98),
    "Harnofix": (LinkType.SAME, (FUROSEMIDE,), "meaning", 0.95),
    "Uratleiden": (LinkType.SAME, (GOUT,), "mapping", 0.8),
    "Zipperlein": (LinkType.SAME, (GOUT,), "meaning", 0.7),
    "Stauungsbein": (LinkType.COMBINATION, (EDEMA, FAILURE), "meaning", 0.6),
}
WORD_LIST = (
    "word\tlang\tkind\tconcepts\tnames\tonly\n"
    f"Wassertablette\tde\tlay\t{DIURETICS}\tDiuretics\t\n"
    f"Lasix\tde,en\tbrand\t{FUROSEMIDE}\tFurosemide\t\n"
    "Ozempic\tde,en\tbrand\tC000591245\tsemaglutide\t\n"
)
FILES["texts.jsonl"] = '{"id": "1", "lang": "en", "title": "Gout in heart failure"}\n'


def propose(records, _thesaurus, _annotator):
    """Stands in for the linker, whose confidences these pages must not depend on."""
    named = {term.text: record.id for record in records for term in record.terms}
    return [Link(named[name], *claim) for name, claim in PROPOSED.items()]


@pytest.fixture(scope="session")
def word_lists(tmp_path_factory):
    return write(tmp_path_factory.mktemp("words"), "general.tsv", WORD_LIST).parent


def use(patch, word_lists):
    patch.setenv("MUCHMORE_WORD_LISTS", str(word_lists))
    refresh = links.refresh
    patch.setattr(links, "refresh", lambda run, _linker, format: refresh(run, propose, format))


@pytest.fixture(scope="session")
def linked_home(empty_home, word_lists, tmp_path_factory, django_db_blocker):
    folder = tmp_path_factory.mktemp("linked")
    *terminology, texts = (write(folder, name, content).name for name, content in FILES.items())
    bundle = f"terminology = {terminology}\ncorpora.texts = {{files = ['{texts}'], public = true}}"
    home = shutil.copytree(empty_home, folder / "home")
    with using_home(home, django_db_blocker), pytest.MonkeyPatch.context() as patch:
        use(patch, word_lists)
        run_command("load", write(folder, "bundle.toml", bundle))
    return home


@pytest.fixture
def home(linked_home, word_lists, tmp_path, django_db_blocker, monkeypatch):
    use(monkeypatch, word_lists)
    with using_home(shutil.copytree(linked_home, tmp_path / "home"), django_db_blocker) as folder:
        yield folder


def read_as(client, query):
    items = client.get("/api/v1/search/", {"q": query, "lang": "de"}).json()["query"]["items"]
    return [concept["id"] for item in items for concept in item["concepts"]]
