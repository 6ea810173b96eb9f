from django.apps import AppConfig
from django.utils.translation import gettext

from values.messages import translate_with


class WebConfig(AppConfig):
    name = "web"

    def ready(self) -> None:
        import web.admin  # noqa: F401  (it registers our models)

        translate_with(gettext)
