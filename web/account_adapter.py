from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest

from accounts.mail import post


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        """Only someone who has just followed an invitation may make an account."""
        return bool(request.session.get("invited"))

    def format_email_subject(self, subject: str) -> str:
        return subject

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Through the queue, so that the page neither waits on the mail server nor fails with it."""
        if template_prefix.endswith("/unknown_account"):  # or anyone could make us write to any address
            return
        site = {"name": "Proofmark", "domain": settings.SITE_URL}
        message = self.render_mail(template_prefix, email, {"email": email, "current_site": site} | context)
        post(email, message.subject, message.body)
