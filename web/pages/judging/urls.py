from web.pages.judging import contest, desk, entry, evidence, track

urlpatterns = [
    *contest.urlpatterns,
    *desk.urlpatterns,
    *entry.urlpatterns,
    *evidence.urlpatterns,
    *track.urlpatterns,
]
