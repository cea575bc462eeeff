import io
import json

from corpus.models import Document
from wsd.services import exports


def test_an_export_has_every_document_once_across_batches(portal, monkeypatch):
    monkeypatch.setattr(exports, "BATCH", 7)
    documents, out = Document.objects.order_by("pk"), io.BytesIO()
    exports.export(documents, "jsonl", out)
    ids = [json.loads(line)["id"] for line in out.getvalue().splitlines()]
    assert ids == [document.external_id for document in documents for _ in document.versions]
