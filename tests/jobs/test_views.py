"""Cancelling and retrying jobs, and removing their leftover files, through the pages."""

import os
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import AuditEntry
from accounts.roles import Role
from corpus.models import Upload
from jobs import queue
from jobs.core.errors import UserError
from jobs.files import uploads
from jobs.models import Job, State
from jobs.registry import job
from jobs.running import execute
from linguistics.messages import message
from muchmore_site.operations import leftover_uploads
from tests.browsing import visit

BUTTONS = "//main//button"


def left_behind(stopped):
    return {"summary": message("{n:,}", n=1200), "url": "/tokens/"}


@job("test_change", lane="changes", on_stop=left_behind, role=Role.CURATOR)
def change(run, uploads=(), fault=""):
    if fault:
        raise UserError(fault)
    return {"summary": "All is stored.", "url": "/jobs/"}


@pytest.fixture
def admin(sign_in):
    return sign_in("admin")


def page_of(client, title="Change"):
    return visit(client, "/jobs/").follow(title)


def stored(name):
    return uploads.store([SimpleUploadedFile(name, b"Private")])


def actions():
    return list(AuditEntry.objects.order_by("pk").values_list("action", flat=True))


def test_a_job_is_cancelled_and_tried_again_and_only_that_is_audited(admin):
    queued = queue.enqueue("test_change", "Change")
    first, second = page_of(admin), page_of(admin)
    cancelled = first.submit("Cancel")
    assert "Cancelled 1,200" in cancelled.text
    assert cancelled.follow("See the result").address == "/tokens/"
    too_late = second.submit("Cancel")
    assert "Nothing was cancelled" in too_late.text
    assert "1,200" not in cancelled.submit("Try again").text
    assert "Nothing was started" in too_late.submit("Try again").text
    assert execute(queued.pk)
    assert actions() == ["cancelled job", "retried job"]


def test_a_failed_job_says_what_it_left_with_german_numbers(admin):
    execute(queue.enqueue("test_change", "Change", fault="Broken.").pk)
    admin.cookies["django_language"] = "de"
    assert "Broken. 1.200" in page_of(admin, "Ändern").text


def test_a_cancellation_that_the_work_outran_is_not_audited(admin):
    running = queue.claim(queue.enqueue("test_change", "Change").pk)
    stopping = page_of(admin).submit("Cancel")
    assert ("Stopping" in stopping.text, stopping.texts(BUTTONS)) == (True, [])
    queue.finish(running, State.DONE, {"summary": "All is stored."})
    assert "came too late" in stopping.reload().text
    assert actions() == []


def test_an_admin_cancels_a_job_while_it_annotates_and_reads_what_stays(admin, sign_in):
    owner = sign_in("curator")
    execute(queue.enqueue("test_change", "Change", owner.user).pk)
    refresh = queue.claim(Job.objects.get(kind=queue.REFRESH).pk)
    assert page_of(owner).texts(BUTTONS) == []
    assert "Cancelling stops only the update" in page_of(admin).text
    page_of(admin).submit("Cancel")
    queue.finish(refresh, State.CANCELLED)
    cancelled = page_of(owner)
    assert "Cancelled All that this job changed is stored" in cancelled.text
    assert cancelled.follow("See the result").address == "/jobs/"
    cancelled.submit("Try again")
    assert list(Job.objects.values_list("state", flat=True)) == [State.DONE, State.QUEUED]
    assert actions() == ["cancelled job", "retried job"]


def test_a_retry_needs_the_role_and_the_machine_of_its_job(admin, sign_in):
    owner = sign_in("curator")
    queued = queue.enqueue("test_change", "Change", owner.user)
    cancelled = page_of(owner).submit("Cancel")
    owner.user.groups.clear()
    assert "no longer has the role" in cancelled.submit("Try again").text
    Job.objects.update(machine="elsewhere")
    refused = admin.post(f"/api/v1/jobs/{queued.pk}/retry/")
    assert (refused.status_code, "a command on elsewhere" in refused.text) == (400, True)
    assert Job.objects.get().state == State.CANCELLED


def test_an_admin_removes_leftovers_and_a_retry_then_says_that_its_files_are_gone(admin, sign_in):
    queue.enqueue("test_change", "Busy", uploads=stored("busy.csv"))
    queue.enqueue("test_change", "Change", uploads=stored("letters.csv"))
    assert "No upload is left over" in visit(admin, "/jobs/").follow("Leftover uploads").text
    cancelled = page_of(admin).submit("Cancel")
    listed = visit(admin, "/jobs/").follow("Leftover uploads")
    assert listed.texts("//main//strong") == ["letters.csv"]
    assert sign_in("curator").get(listed.address).status_code == 403

    waiting = cancelled.submit("Try again")
    assert "Nothing was removed" in listed.submit("Remove").text
    cancelled = waiting.submit("Cancel")
    assert "No upload is left over" in listed.reload().submit("Remove").text
    assert [name.partition("/")[2] for name in uploads.in_home()] == ["busy.csv"]
    refused = cancelled.submit("Try again")
    assert "its files are gone: letters.csv" in refused.text
    assert refused.texts(BUTTONS) == []
    assert actions()[-2:] == ["cancelled job", "removed leftover upload"]


def test_leftovers_expire_but_never_the_files_of_a_waiting_job(admin):
    for label, age in (("new", timedelta(hours=1)), ("old", timedelta(days=15))):
        then = timezone.now() - age
        stopped = queue.enqueue("test_change", "Change", uploads=stored(f"{label}-job"))
        Job.objects.filter(pk=stopped.pk).update(state=State.FAILED, finished_at=then)
        files = stored(f"{label}-preview")
        Upload.objects.create(files=files, public=False, training_only=False, created_at=then)
        waiting = stored(f"{label}-waiting")
        queue.enqueue("test_change", "Change", uploads=waiting)
        for path in uploads.paths([*waiting, *stored(f"{label}-stray")]):
            os.utime(path, (then.timestamp(), then.timestamp()))
    leftover_uploads.expire()
    kept = {name.partition("/")[2] for name in uploads.in_home()}
    assert kept == {"new-job", "new-preview", "new-stray", "new-waiting", "old-waiting"}
    assert Upload.objects.count() == 1
    listed = visit(admin, "/jobs/").follow("Leftover uploads")
    assert listed.texts("//main//strong") == ["new-preview", "new-job", "new-stray"]
