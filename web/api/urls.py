from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.routers import DefaultRouter

from web.api.contests import Contests, Tracks
from web.api.entries import Entries
from web.api.integrity.urls import router as integrity
from web.api.judging.urls import router as judging
from web.api.organising.urls import router as organising
from web.api.results.urls import router as results
from web.api.reviews import Reviews
from web.api.submissions import Submissions
from web.api.teams import Teams

router = DefaultRouter()
router.include_format_suffixes = False
router.register("contests", Contests, "api-contest")
router.register("entries", Entries, "api-entry")
router.register("reviews", Reviews, "api-review")
router.register("submissions", Submissions, "api-submission")
router.register("teams", Teams, "api-team")
router.register("tracks", Tracks, "api-track")
for area in (organising, judging, integrity, results):
    router.registry.extend(area.registry)

urlpatterns = [
    path("schema/", SpectacularAPIView.as_view(), name="api-schema"),
    path("docs/", SpectacularSwaggerSplitView.as_view(url_name="api-schema"), name="api-docs"),
    *router.urls,
]
