"""Who is in a contest, and the invitations that bring more."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.mail import has_mail_server
from accounts.models import User
from contests.invitations import addresses_in, describe_invitation, invite
from contests.models import Contest, Invitation, Role
from contests.roles import revoke_role
from entries.teams import accept_invitation
from results.spreadsheets import as_csv
from results.tables import Table
from web.attachments import attachment
from web.pages.frame import organised, page_of, render_tab, searched_for
from web.pages.refusals import showing_refusal
from web.visibility import SignedInRequest

A_PAGE = 25
OFFICIALS_FIRST = Case(When(kind=Role.Kind.ORGANISER, then=0), When(kind=Role.Kind.JUDGE, then=1), default=2)


class InviteForm(forms.Form):
    kind = forms.ChoiceField(label=_("Role"), choices=Role.Kind.choices[::-1])
    addresses = forms.CharField(
        label=_("Mail addresses (optional)"),
        required=False,
        max_length=100_000,
        widget=forms.Textarea({"rows": 2}),
        help_text=_("Each address gets a link that works once. Leave this empty for one link to share."),
    )


@never_cache
def people(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = organised(request, pk)
    form = InviteForm(request.POST or None, initial={"kind": request.GET.get("kind")})
    if form.is_valid():
        with showing_refusal(form):
            addresses = addresses_in(form.cleaned_data["addresses"])
            invite(contest, form.cleaned_data["kind"], addresses)
            if addresses and has_mail_server():
                messages.success(request, _("The invitations are on their way."))
            else:
                messages.success(request, _("Copy each link below, and pass it on."))
            return redirect("people", pk)
    wanted = searched_for(request)
    named = Q(user__username__icontains=wanted) | Q(user__email__icontains=wanted)
    named |= Q(user__first_name__icontains=wanted) | Q(user__last_name__icontains=wanted)
    roles = contest.roles.filter(named).select_related("user").order_by(OFFICIALS_FIRST, "user__username")
    invitations = contest.invitations.open().filter(
        Q(email__icontains=wanted) | Q(team_name__icontains=wanted)
    )
    shared_first = invitations.order_by(Case(When(email="", then=0), default=1), "-pk")
    context = {
        "form": form,
        "wanted": wanted,
        "page": page_of(request, roles, A_PAGE),
        "invitations": shared_first[:A_PAGE],
        "invitation_count": invitations.count(),
        "has_mail_server": has_mail_server(),
    }
    return render_tab(request, contest, "organising/people.html", context)


@never_cache
def download_invitations(request: SignedInRequest, pk: int) -> HttpResponse:
    invitations = organised(request, pk).invitations.open()
    table = Table(
        "invitations",
        [str(title) for title in (_("Role"), _("Mail address"), _("Team"), _("Link"))],
        [[each.get_kind_display(), each.email, each.team_name, each.link] for each in invitations],
    )
    return attachment("invitations.csv", as_csv(table), "text/csv; charset=utf-8")


@require_POST
def revoke_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(Invitation.objects.visible_to(request.user).open(), pk=pk)
    invitation.delete()
    messages.success(request, _("The link no longer works."))
    return redirect("people", invitation.contest_id)


@require_POST
def remove_role(request: SignedInRequest, pk: int) -> HttpResponse:
    role = get_object_or_404(Role, pk=pk, contest__in=Contest.objects.organised_by(request.user))
    with showing_refusal(request):
        revoke_role(role)
        messages.success(request, _("%(name)s no longer has that role.") % {"name": role.user})
    if Contest.objects.organised_by(request.user).filter(pk=role.contest_id).exists():
        return redirect("people", role.contest_id)
    return redirect("home")


@login_not_required
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    invitation = Invitation.objects.open().filter(code=code).first()
    if invitation is None:
        return render(request, "organising/invitation.html", status=404)
    if not isinstance(request.user, User):
        request.session["invited"] = True
    elif request.method == "POST":
        with showing_refusal(request):
            accept_invitation(invitation, request.user)
            return redirect(invitation.contest)
    context = {"invited_to": describe_invitation(invitation.contest, invitation)}
    return render(request, "organising/invitation.html", context)


urlpatterns = [
    path("contests/<int:pk>/people/", people, name="people"),
    path("contests/<int:pk>/invitations.csv", download_invitations, name="download-invitations"),
    path("invitations/<int:pk>/revoke/", revoke_invitation, name="revoke-invitation"),
    path("roles/<int:pk>/remove/", remove_role, name="remove-role"),
    path("join/<slug:code>/", invitation, name="invitation"),
]
