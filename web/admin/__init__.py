"""Django's admin, where organisers define Standards, contests and tracks."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from web.admin import contests, library, standards, teams, users  # noqa: F401

admin.site.site_header = admin.site.site_title = "Proofmark"
admin.site.index_title = _("Organise")
