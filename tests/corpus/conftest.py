import pytest

from corpus.models import Document
from jobs.models import Job, State
from jobs.queue import IMPORTS
from jobs.running import execute
from tests.browsing import visit


class Importer:
    """An admin at the upload pages. Imports run without the refresh that would follow them."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder

    def preview(self, data, name="ward", file="a.csv", **ticks):
        (path := self.folder / file).write_text(data)
        page = visit(self.client, "/corpora/")
        return page.submit("Upload and preview", name=name, files=path, **ticks)

    def start(self, data, **fields):
        return self.preview(data, **fields).submit("Import")

    def load(self, data, **fields):
        return self.run(self.start(data, **fields))

    def run(self, page):
        for job in Job.objects.filter(lane=IMPORTS, state=State.QUEUED):
            execute(job.pk)
        # Left waiting, the refresh would keep the job's page from showing its buttons.
        Job.objects.filter(state=State.QUEUED).update(state=State.DONE)
        return page.reload()

    def texts(self):
        return dict(Document.objects.values_list("external_id", "texts"))


@pytest.fixture
def importer(sign_in, tmp_path):
    return Importer(sign_in("admin"), tmp_path)


@pytest.fixture
def admin(sign_in):
    return sign_in("admin")
