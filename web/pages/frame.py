"""What pages share: finding the organiser's contest, drawing one of its tabs, searching and paging."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from contests.models import Contest, Role
from contests.roles import roles_of
from web.visibility import SignedInRequest


def organised(request: SignedInRequest, pk: int) -> Contest:
    return get_object_or_404(Contest.objects.organised_by(request.user), pk=pk)


def render_tab(
    request: SignedInRequest, contest: Contest, template: str, context: dict[str, Any], status: int = 200
) -> HttpResponse:
    """Adds what `contests/frame.html` needs."""
    roles = roles_of(request.user, contest)
    frame = {
        "contest": contest,
        "organises": Role.Kind.ORGANISER in roles,
        "judges": Role.Kind.JUDGE in roles,
        "competes": Role.Kind.CONTESTANT in roles,
    }
    return render(request, template, frame | context, status=status)


def searched_for(request: HttpRequest) -> str:
    """PostgreSQL refuses a NUL character in a query."""
    return request.GET.get("q", "").replace("\0", "").strip()


def page_of(request: HttpRequest, rows: Any, size: int = 50) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))
