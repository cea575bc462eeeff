import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from accounts.models import AuditEntry
from accounts.roles import Role
from jobs import artefacts, queue
from jobs.batches import fan_out, head_start
from jobs.core.errors import FileError
from jobs.core.processes import process_name
from jobs.files import uploads
from jobs.models import Job, State
from jobs.registry import job
from jobs.running import execute

pytestmark = pytest.mark.usefixtures("home")


@job("test_note", lane="notes", refreshes=False, role=Role.CURATOR)
def note(run, text, uploads=()):
    if text == "bad":
        raise FileError("notes.txt", "unreadable", "line 3")
    AuditEntry.objects.create(subject=text)
    return {"summary": text}


@job("test_endless", refreshes=False)
def endless(run, cancel=False):
    if cancel:
        queue.cancel(run.job)
    while True:
        run.progress(1, 2)
        time.sleep(0.01)


@job("test_spread", refreshes=False)
def spread(run, texts):
    return {"parts": fan_out(run, "test_note", [{"text": text} for text in texts], "Noting")}


@job("test_early_note", lane="notes", refreshes=False)
def early_note(run):
    return note(run, "early")


@job("test_offer", refreshes=False)
def offer(run, taken):
    with head_start(run, "test_early_note", "Noting"):
        fan_out(run, "test_note", [{"text": "meanwhile"}], "Noting")
        if taken:
            assert execute(run.job.batches.get().pk)
    return {}


def notes():
    return list(AuditEntry.objects.order_by("pk").values_list("subject", flat=True))


def outcome(queued):
    execute(queued.pk)
    return Job.objects.get(pk=queued.pk)


def abandon(queued):
    """Leaves the job as a process that died while running it would."""
    with subprocess.Popen([sys.executable, "-c", ""]) as gone:
        pass
    claimed = queue.claim(queued.pk)
    queue.held(claimed).update(worker=f"{process_name().rpartition(':')[0]}:{gone.pid}")
    return claimed


def test_a_message_delivered_twice_runs_once():
    queued = queue.enqueue("test_note", "Note", text="once")
    assert [execute(queued.pk), execute(queued.pk)] == [True, False]
    assert notes() == ["once"]


def test_a_lane_runs_one_job_at_a_time_and_in_order():
    first, second = (queue.enqueue("test_note", "Note", text=text) for text in "ab")
    assert queue.claim(second.pk) is None
    claimed = queue.claim(first.pk)
    assert queue.claim(second.pk) is None
    queue.finish(claimed, State.DONE)
    assert queue.claim(second.pk)


def test_a_dead_workers_job_resumes_and_its_late_result_is_ignored():
    queued = queue.enqueue("test_note", "Note", text="again")
    stale_claim = abandon(queued)
    queue.recover()
    assert outcome(queued).state == State.DONE
    queue.finish(stale_claim, State.FAILED, error="late")
    assert Job.objects.get(pk=queued.pk).result == {"summary": "again"}


def test_a_silent_worker_elsewhere_loses_its_job_only_when_the_lease_ends():
    claim = queue.held(queue.claim(queue.enqueue("test_note", "Note", text="x").pk))
    claim.update(worker="elsewhere:1")
    queue.recover()
    assert claim.exists()
    claim.update(heartbeat_at=timezone.now() - timedelta(hours=1))
    queue.recover()
    assert Job.objects.get().state == State.QUEUED


def test_a_job_that_keeps_killing_its_worker_fails_with_the_reason():
    queued = queue.enqueue("test_note", "Note", text="x")
    for _ in range(queue.MAX_CRASHES):
        abandon(queued)
        queue.recover()
    queued.refresh_from_db()
    assert queued.state == State.FAILED
    assert "worker died" in queued.error


def test_a_job_past_its_time_limit_fails_with_the_reason(settings):
    settings.JOB_TIME_LIMIT = 0
    ended = outcome(queue.enqueue("test_endless", "Endless"))
    assert ended.state == State.FAILED
    assert "time limit" in ended.error


def test_cancelling_stops_a_running_job():
    assert outcome(queue.enqueue("test_endless", "Endless", cancel=True)).state == State.CANCELLED


def test_an_upload_stays_in_the_home_until_its_job_succeeds(home):
    names = uploads.store([SimpleUploadedFile("Befunde März.csv", b"x")])
    [path] = uploads.paths(names)
    failed = outcome(queue.enqueue("test_note", "Note", text="bad", uploads=names))
    assert failed.error == "notes.txt, line 3: unreadable"
    assert path.is_relative_to(home)
    assert path.read_bytes() == b"x"
    Job.objects.update(arguments={"text": "good", "uploads": names})
    queue.retry(failed)
    assert outcome(failed).state == State.DONE
    assert not path.exists()


def test_batches_return_their_results_in_order_and_leave_no_rows():
    ended = outcome(queue.enqueue("test_spread", "Spread", texts=["a", "b", "c"]))
    assert [part["summary"] for part in ended.result["parts"]] == ["a", "b", "c"]
    assert Job.objects.count() == 1


def test_a_failed_batch_fails_its_job():
    ended = outcome(queue.enqueue("test_spread", "Spread", texts=["a", "bad"]))
    assert (ended.state, ended.error) == (State.FAILED, "notes.txt, line 3: unreadable")


def test_an_artefact_is_built_when_stale_or_damaged_and_survives_a_failed_build(home):
    builds = []

    def build(folder):
        builds.append(folder)
        (folder / "content").write_text(str(len(builds)))

    def content():
        return artefacts.load("thing", lambda folder: (folder / "content").read_text())

    artefacts.ensure("thing", "a", build)
    artefacts.ensure("thing", "a", build)
    with pytest.raises(ZeroDivisionError):
        artefacts.ensure("thing", "b", lambda folder: 1 / 0)
    assert content() == "1"
    (builds[0] / "content").unlink()
    artefacts.ensure("thing", "a", build)
    assert content() == "2"


def test_people_see_only_their_own_jobs(sign_in, client):
    owner, other = sign_in("curator"), sign_in("researcher")
    queued = queue.enqueue("test_note", "Secret title", user=owner.user, text="x")
    assert "Secret title" in owner.get(queued.get_absolute_url()).text
    assert other.get(queued.get_absolute_url()).status_code == 404
    assert other.get("/api/v1/jobs/").json()["count"] == 0
    assert other.post(f"/api/v1/jobs/{queued.pk}/cancel/").status_code == 404
    assert client.get("/api/v1/jobs/").status_code == 403
    assert owner.post(f"/api/v1/jobs/{queued.pk}/cancel/").json()["state"] == "cancelled"
    assert owner.post(f"/api/v1/jobs/{queued.pk}/retry/").json()["state"] == "queued"


def test_waiting_jobs_say_that_no_worker_answers(sign_in):
    queued = queue.enqueue("test_note", "Note", text="x")
    assert "No worker is answering" in sign_in("admin").get(queued.get_absolute_url()).text


@pytest.mark.parametrize(
    ("taken", "noted"), [(True, ["meanwhile", "early"]), (False, ["meanwhile"])]
)
def test_a_head_start_that_nobody_takes_leaves_its_lane_free(taken, noted):
    assert outcome(queue.enqueue("test_offer", "Offer", taken=taken)).state == State.DONE
    assert notes() == noted
    assert not Job.objects.filter(lane="notes").exists()


def test_a_job_that_is_done_shows_no_stale_progress():
    assert Job(state=State.RUNNING, done=1, total=2).percent == 50
    assert Job(state=State.DONE, done=1, total=2).percent == 100
