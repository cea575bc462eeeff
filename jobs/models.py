"""Jobs, the workers that take them, and the pointers to artefacts."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.message_fields import MessageField, MessagesJSONField


class State(models.TextChoices):
    """Where a job is in its life."""

    QUEUED = "queued", _("Waiting")
    RUNNING = "running", _("Running")
    DONE = "done", _("Done")
    FAILED = "failed", _("Failed")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (State.QUEUED, State.RUNNING)
STOPPED = (State.FAILED, State.CANCELLED)


class Job(models.Model):
    """A piece of work. The row is the truth; a Celery message carries only its id."""

    kind = models.CharField(max_length=50)
    title = MessageField()
    arguments = models.JSONField(default=dict)
    # Jobs of one lane run one at a time, oldest first.
    lane = models.CharField(max_length=50, blank=True)
    # Set where the arguments name files that only this machine has.
    machine = models.CharField(max_length=255, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    parent = models.ForeignKey("self", models.CASCADE, null=True, related_name="batches")
    # The refresh that carries this job's changes into annotations and index.
    follow_up = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    # Rises with every claim, so a worker that lost its lease can no longer write to the row.
    attempt = models.PositiveIntegerField(default=0)
    crashes = models.PositiveIntegerField(default=0)
    worker = models.CharField(max_length=300, blank=True)
    heartbeat_at = models.DateTimeField(null=True)
    # The state in which a running job is to end. It keeps its lane until its handler has stopped.
    stopping = models.CharField(max_length=10, choices=State, blank=True)
    # Who asked for that. The audit trail names them only if the job does end cancelled.
    cancelled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )

    step = MessageField(blank=True)
    done = models.BigIntegerField(default=0)
    total = models.BigIntegerField(default=0)
    result = MessagesJSONField(default=dict)
    error = MessageField(blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["lane"],
                condition=models.Q(state="running") & ~models.Q(lane=""),
                name="one_running_job_per_lane",
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def unfinished(self) -> bool:
        """Whether the job waits or runs."""
        return self.state in UNFINISHED

    @property
    def uploads(self) -> list[str]:
        """The names of the uploaded files that the job reads."""
        return self.arguments.get("uploads") or []

    @property
    def percent(self) -> int | None:
        """What is shown of the step's progress: its total may count private documents."""
        if self.state == State.DONE:
            return 100
        return min(100, 100 * self.done // self.total) if self.total else None

    @property
    def phase(self) -> "Job":
        """The job that says how far this one's work has come: itself, and then its refresh."""
        return self.follow_up if self.follow_up and self.state == State.DONE else self


class Worker(models.Model):
    """A process that takes jobs, so that a dead one can be seen."""

    name = models.CharField(max_length=300, primary_key=True)
    seen_at = models.DateTimeField()


class Artefact(models.Model):
    """Points to the current build of something derived from the database."""

    name = models.CharField(max_length=100, primary_key=True)
    stamp = models.CharField(max_length=200)
    folder = models.CharField(max_length=200)
    # Relative path to size, by which a damaged build is noticed.
    files = models.JSONField()
    # Of all content. Too slow to compare at every start, so only `doctor` does.
    checksum = models.CharField(max_length=64, default="")
