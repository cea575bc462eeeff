import json
import re
from html import unescape

import pytest

from corpus.models import Document


def write_rows(path, *rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def highlights(html):
    return [unescape(words) for words in re.findall(r'<a class="mention[^>]*>([^<]*)</a>', html)]


@pytest.fixture
def add(portal, cli, tmp_path):
    def imported(text, *options, **fields):
        file = write_rows(tmp_path / "d.jsonl", {"id": "a/1", "lang": "de", "text": text, **fields})
        cli("import_corpus", "notes", file, *options)
        return Document.objects.get(corpus__name="notes")

    return imported
