from django.utils import timezone

from antikva.jobs import queue
from antikva.jobs.models import Job, Kind, Priority, Worker


def test_jobs_are_listed_with_their_cause_and_can_be_retried_or_cancelled(
    proposed, project, admin_client
):
    def status():
        return admin_client.get(f"/projects/{project.pk}/dashboard/status/").text

    text = proposed("vala")
    chunks = [
        queue.enqueue(Kind.RANK, project.pk, text.pk, priority=Priority.BACKGROUND, position=at)
        for at in range(3)
    ]
    broken = queue.enqueue(Kind.REESTIMATE, project.pk, priority=Priority.NEW_TEXT)
    Job.objects.filter(pk=broken.pk).update(state="failed", error={"summary": "<MemoryError>"})
    assert "running: 0, waiting: 1, failed: 1" in status()
    assert "&lt;MemoryError&gt;" in status()
    assert "No background worker is running" in status()

    Worker.objects.create(name="laptop:1", seen_at=timezone.now())
    admin_client.post(f"/jobs/{chunks[0].pk}/cancel/")
    admin_client.post(f"/jobs/{broken.pk}/retry/")
    assert "Workers: 1. Jobs running: 0, waiting: 1, failed: 0" in status()
    assert "No background worker" not in status()
    assert list(Job.objects.due()) == [broken]
