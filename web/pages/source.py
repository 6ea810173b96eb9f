"""The frozen entry itself: its files, its diff, and the screenshots of it."""

import re
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import path

from entries.snapshot import Snapshot
from entries.storing import open_snapshot
from reviews.corpus import Corpus
from web.highlighting import patch_lines, source_lines
from web.pages.frame import page_of, searched_for
from web.visibility import SignedInRequest, reviews_with_source

LINES = re.compile(r"(\d{1,9})-(\d{1,9})")


def files(request: SignedInRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_with_source(request.user), pk=pk)
    wanted = searched_for(request)
    with open_snapshot(review.submission) as snapshot:
        listed = [file for name, file in snapshot.files.items() if wanted.casefold() in name.casefold()]
    page = page_of(request, listed, 200)
    return render(request, "reviews/files.html", {"review": review, "page": page, "wanted": wanted})


def source(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    review = get_object_or_404(reviews_with_source(request.user), pk=pk)
    with open_snapshot(review.submission) as snapshot:
        context = file_context(request, snapshot, name)
    return render(request, "reviews/source.html", context | {"review": review})


def file_context(request: SignedInRequest, snapshot: Snapshot, name: str) -> dict[str, Any]:
    """What `reviews/file.html` needs, with the lines that the address asks for marked."""
    if name not in snapshot.files:
        raise Http404
    span = LINES.fullmatch(request.GET.get("lines", ""))
    marked = range(int(span[1]), int(span[2]) + 1) if span else range(0)
    corpus = Corpus(snapshot)
    lines = None if corpus.text(name) is None else source_lines(name, corpus.lines(name), marked)
    return {"commit": snapshot.commit, "path": name, "lines": lines}


def diff(request: SignedInRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_with_source(request.user), pk=pk)
    with open_snapshot(review.submission) as snapshot:
        if not (found := Corpus(snapshot).diff):
            raise Http404
    page = page_of(request, found.changes, 25)
    changes = [(change, patch_lines(change.patch)) for change in page]
    return render(
        request, "reviews/diff.html", {"review": review, "diff": found, "changes": changes, "page": page}
    )


def image(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    review = get_object_or_404(reviews_with_source(request.user), pk=pk)
    return HttpResponse(get_object_or_404(review.images, name=name).content(), content_type="image/png")


urlpatterns = [
    path("reviews/<int:pk>/files/", files, name="files"),
    path("reviews/<int:pk>/files/<path:name>", source, name="source"),
    path("reviews/<int:pk>/diff/", diff, name="diff"),
    path("reviews/<int:pk>/images/<str:name>", image, name="image"),
]
