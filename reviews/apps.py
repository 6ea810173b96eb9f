from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "reviews"

    def ready(self) -> None:
        import reviews.reviewing  # noqa: F401  (it listens for stored snapshots)
