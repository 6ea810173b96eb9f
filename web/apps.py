from django.apps import AppConfig
from django.utils.translation import gettext

from values.messages import translate_with


class WebConfig(AppConfig):
    name = "web"

    def ready(self) -> None:
        translate_with(gettext)
