from datetime import timedelta

from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from jobs.models import Job


def test_metrics_are_shown_only_with_the_token(db, client, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404
    settings.METRICS_TOKEN = "sample"
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 404
    assert client.get("/metrics", headers={"Authorization": "Bearer sample"}).status_code == 200


def test_metrics_show_a_queue_that_is_stuck(world, client, settings):
    settings.METRICS_TOKEN = "sample"
    assert world.review
    world.submit(user=world.rival)
    Job.objects.update(due_at=timezone.now() - timedelta(hours=1))
    text = client.get("/metrics", headers={"Authorization": "Bearer sample"}).text
    samples = (sample for family in text_string_to_metric_families(text) for sample in family.samples)
    figures = {(sample.name, *sample.labels.values()): sample.value for sample in samples}
    assert figures["proofmark_jobs", "fetch", "waiting"] == 1
    assert figures["proofmark_queue_wait_seconds", "fetch"] >= 3600
    assert figures["proofmark_queue_wait_seconds", "judge"] == 0
    assert figures["proofmark_reviews", "done"] == figures["proofmark_submissions", "pinned"] == 1
    assert figures["proofmark_model_slots", "free"] == 8
