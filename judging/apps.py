from django.apps import AppConfig


class JudgingConfig(AppConfig):
    name = "judging"

    def ready(self) -> None:
        import judging.listening  # noqa: F401  (it listens for finished reviews)
