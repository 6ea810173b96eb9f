from django.apps import AppConfig


class DashboardConfig(AppConfig):
    name = "dashboard"

    def ready(self) -> None:
        import dashboard.suggestions  # noqa: F401  (it listens for finished reviews)
