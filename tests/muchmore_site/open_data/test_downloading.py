import gzip
import io
import tarfile
import zipfile

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from corpus.models import Corpus
from muchmore_site.open_data.sources import FILES
from terminology import coindexing, lexicon
from terminology.models import Release
from tests.browsing import visit
from tests.terminology.vocabulary_files import sssom, supplement, supplements


def mesh(*terms):
    listed = "".join(
        f'<Term ConceptPreferredTermYN="Y"><TermUI>{ui}</TermUI><String>{text}</String></Term>'
        for ui, text in terms
    )
    return (
        '<?xml version="1.0"?><DescriptorRecordSet><DescriptorRecord>'
        "<DescriptorUI>D005334</DescriptorUI><DescriptorName><String>Fever</String>"
        '</DescriptorName><ConceptList><Concept PreferredConceptYN="Y">'
        f"<TermList>{listed}</TermList></Concept></ConceptList>"
        "</DescriptorRecord></DescriptorRecordSet>"
    ).encode()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def tarred(name, text):
    data, content = io.BytesIO(), text.encode("latin-1")
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.fixture
def published(server):
    german = mesh(("T1", "Fever"), ("ger1", "Fieber"))
    pair = b"D003371|C0010200|D005334|C0015967|40|7|2020|MED|1|1|1|1|1|1|1|1\n"
    server.files = {
        "desc2026.gz": gzip.compress(mesh(("T1", "Fever"))),
        "German_MeSH_2026.zip": zipped({"German_MeSH_2026.xml": german}),
        "supp2026.gz": gzip.compress(
            supplements(supplement("C536000", "Q fever", "D005334")).encode()
        ),
        **{
            f"mondo_exactmatch_{to}.sssom.tsv": sssom(f"MONDO:1 skos:exactMatch {id}").encode()
            for to, id in {
                "mesh": "mesh:D005334",
                "icd10cm": "ICD10CM:R50",
                "icd10who": "ICD10WHO:R50",
            }.items()
        },
        "summary_CoOccurs_2024.txt.gz": gzip.compress(pair),
        "springer_english_train_plain.tar.gz": tarred(
            "plain/Arthroskopie.00130003.eng.abstr", "Fever was rare after the operation."
        ),
        "springer_german_train_plain.tar.gz": tarred(
            "plain/Arthroskopie.00130003.ger.abstr", "Übelkeit war nach der Operation selten."
        ),
        "de-en.txt.zip": zipped(
            {
                "README": "Corpus Name: EMEA\n",
                "LICENSE": "The same as the source.\n",
                "EMEA.de-en.de": "Kein Fieber.\n",
                "EMEA.de-en.en": "No fever.\n",
                "EMEA.de-en.xml": '<?xml version="1.0"?><cesAlign version="1.0"/>',
            }
        ),
    }


def test_size_and_licence_come_before_any_request(server, sign_in):
    output = io.StringIO()
    with pytest.raises(CommandError, match="Add --yes"):
        call_command("download", "mesh-de", "cooccurrences", stdout=output)
    for shown in (output.getvalue(), sign_in("admin").get("/open-data/").text):
        assert "1.6 GB" in shown
        assert "CC BY 4.0" in shown
    assert "https://www.bfarm.de/" in shown
    assert server.seen == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mash"], "no source mash; choose from mesh"),
        (["ICD-10-GM"], "accept its terms.*Metadaten.*\n.*bfarm.de"),
        (["pubmed"], "go together"),
        (["pubmed", "--query", "x"], "--email"),
    ],
)
def test_a_wrong_request_is_named(cli, arguments, message):
    with pytest.raises(CommandError, match=message):
        cli("download", *arguments, "--yes")


def test_every_source_is_fetched_and_imported(published, cli, client):
    cli("download", *(source.name for source in reversed(FILES)), "--public", "--yes")
    assert lexicon.current().thesaurus.name("C536000", "en") == "Q fever"
    assert list(Release.objects.filter(format="sssom").values_list("pairs", flat=True)) == [1] * 3
    assert lexicon.current().thesaurus.names("D005334") == {"en": "Fever", "de": "Fieber"}
    assert list(coindexing.current().partners("D005334")) == ["D003371"]
    corpora = Corpus.objects.with_counts().values_list("name", "searchable", "document_count")
    assert list(corpora) == [("emea", False, 1), ("springer", True, 1)]
    assert client.get("/api/v1/search/?q=Fieber").json()["count"] == 1
    assert not any((settings.HOME / "downloads").iterdir())


def test_a_retry_fetches_only_the_damaged_file_again(published, server, sign_in, work):
    admin = sign_in("admin")
    assert "/open-data/" in admin.get("/").text
    server.faults = [None, gzip.compress(b"nonsense")[:-9]]
    page = visit(admin, "/open-data/")
    job = page.submit("Download and import", sources=["mesh", "cooccurrences"]).address
    work()
    assert 'data-state="failed"' in admin.get(job).text
    visit(admin, job).submit("Try again")
    work()
    assert 'data-state="done"' in admin.get(job).text
    assert [seen.path[:5] for seen in server.seen] == ["/desc", "/summ", "/summ"]


def test_a_dead_address_does_not_hold_up_the_other_sources(published, server, cli):
    del server.files["desc2026.gz"]
    with pytest.raises(CommandError, match=r"mesh was not imported.* 404 .*\nemea, .* 1 new"):
        cli("download", "mesh", "emea", "--yes")
    assert Corpus.objects.get().name == "emea"
