"""The desk's file browser and search, and its view of the run."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from judging.looking import list_folder, search_entry
from reviews.models import Review
from web.pages.frame import page_of, searched_for
from web.visibility import SignedInRequest, reviews_with_source


def browse(request: SignedInRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_with_source(request.user), pk=pk)
    folder = request.GET.get("folder", "")
    page = page_of(request, list_folder(review, folder), 200)
    context = {"review": review, "folder": folder, "parent": folder.rpartition("/")[0], "page": page}
    return render(request, "judging/browse.html", context)


def search(request: SignedInRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_with_source(request.user), pk=pk)
    wanted = searched_for(request)
    context = {"review": review, "wanted": wanted, "hits": search_entry(review, wanted)}
    return render(request, "judging/search.html", context)


def run(request: SignedInRequest, pk: int) -> HttpResponse:
    """The parts of the report that programs found, which a judge may see even before the machine's scores."""
    review = get_object_or_404(Review.objects.visible_to(request.user), pk=pk, state=Review.State.DONE)
    return render(request, "judging/run.html", {"review": review, "report": review.report})


urlpatterns = [
    path("reviews/<int:pk>/run/", run, name="run"),
    path("reviews/<int:pk>/browse/", browse, name="browse"),
    path("reviews/<int:pk>/search/", search, name="search"),
]
