from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path

# The admin's own sign-in page has no throttle, so it hands over to the site's.
admin.site.login = login_not_required(secure_admin_login(admin.site.login))  # type: ignore[method-assign]

urlpatterns = [
    path("", include("web.pages.contests")),
    path("", include("web.pages.entries")),
    path("", include("web.pages.health")),
    path("", include("web.pages.profile")),
    path("", include("web.pages.reports")),
    path("", include("web.pages.source")),
    path("", include("web.pages.submitting")),
    path("", include("web.pages.teams")),
    path("", include("web.pages.organising.urls")),
    path("", include("web.pages.judging.urls")),
    path("", include("web.pages.integrity.urls")),
    path("", include("web.pages.results.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("web.api.urls")),
]
