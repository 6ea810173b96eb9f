"""Django's admin, where organisers define Standards, contests and tracks."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from web.admin import contests, teams, users  # noqa: F401
from web.admin.standards import editor, library, versions  # noqa: F401

admin.site.site_header = admin.site.site_title = "Proofmark"
admin.site.index_title = _("Organise")
