"""Whether the service is up, for a load balancer or a monitor."""

from django.contrib.auth.decorators import login_not_required
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.urls import path

from jobs.models import Job


@login_not_required
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Job.objects.exists()
    except Error:
        return JsonResponse({"status": "the database cannot be reached"}, status=503)
    return JsonResponse({"status": "ok"})


urlpatterns = [path("healthz", healthz, name="healthz")]
