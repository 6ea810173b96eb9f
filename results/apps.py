from django.apps import AppConfig


class ResultsConfig(AppConfig):
    name = "results"

    def ready(self) -> None:
        from auditlog.admin import LogEntry
        from django.contrib import admin

        from results.audit import watch_models

        watch_models()
        # The library's own page lists every contest's changes together.
        admin.site.unregister(LogEntry)
