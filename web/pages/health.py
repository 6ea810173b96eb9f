"""Whether the service is up, and how it is doing, for a load balancer or a monitor."""

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache

from jobs.models import Job


@login_not_required
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Only the database counts: with the broker or the workers away, submissions are still safe."""
    try:
        Job.objects.exists()
    except Error:
        return JsonResponse({"status": "the database cannot be reached"}, status=503)
    return JsonResponse({"status": "ok"})


@login_not_required
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Http404
    from operations.metrics import metrics_text

    return HttpResponse(metrics_text(), content_type="text/plain; version=0.0.4; charset=utf-8")


urlpatterns = [path("healthz", healthz, name="healthz"), path("metrics", metrics, name="metrics")]
