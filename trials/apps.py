from django.apps import AppConfig


class TrialsConfig(AppConfig):
    name = "trials"

    def ready(self) -> None:
        import trials.suggestions  # noqa: F401  (it listens for finished reviews)
