"""On OpenSearch too, the indexes tell nothing of documents that are private or deleted."""

import pytest

from corpus.models import Corpus, Document
from retrieval import index
from tests.processes import wait_until
from tests.retrieval.conftest import add, found, terms, terms_home  # noqa: F401
from tests.retrieval.test_private_corpora import (  # noqa: F401
    Unwatched,
    test_a_private_corpus_changes_nothing_for_an_outsider,
)


@pytest.fixture(autouse=True)
def on_opensearch(opensearch, settings):
    settings.OPENSEARCH_URL = opensearch.url


def test_erasing_leaves_no_word_in_the_servers_files(terms, add, opensearch):  # noqa: F811
    def is_stored():
        try:
            files = opensearch.folder.glob("opensearch/data/**/*")
            return any(b"quuxwerk" in path.read_bytes() for path in files if path.is_file())
        except FileNotFoundError:
            # The server is just removing files.
            return True

    add(a="Fieber", b="Quuxwerk")
    assert is_stored()
    Document.objects.filter(external_id="b").delete()
    index.erase(Unwatched(), Corpus.objects.values_list("pk", flat=True))
    wait_until(lambda: not is_stored())
    assert found("Fieber") == ["a"]
