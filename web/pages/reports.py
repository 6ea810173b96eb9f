"""The report, and the sub-agents' transcripts."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path

from web.visibility import SignedInRequest, reviews_with_scores


def report(request: SignedInRequest, pk: int) -> HttpResponse:
    review = get_object_or_404(reviews_with_scores(request.user), pk=pk)
    if not (stored := review.report):
        return redirect(review.entry)
    transcripts = set(review.judged.values_list("position", flat=True))
    return render(
        request, "reviews/report.html", {"review": review, "report": stored, "transcripts": transcripts}
    )


def transcript(request: SignedInRequest, pk: int, position: int) -> HttpResponse:
    review = get_object_or_404(reviews_with_scores(request.user), pk=pk)
    judgement = get_object_or_404(review.judged, position=position).judgement
    context = {
        "review": review,
        "dimension": review.version.rubric.dimensions[position],
        "judgement": judgement,
    }
    return render(request, "reviews/transcript.html", context)


urlpatterns = [
    path("reviews/<int:pk>/", report, name="report"),
    path("reviews/<int:pk>/transcripts/<int:position>/", transcript, name="transcript"),
]
