from django.urls import path

from web.pages.integrity import flags

urlpatterns = [
    path("contests/<int:pk>/integrity/", flags.integrity, name="integrity"),
    path("contests/<int:pk>/integrity/check/", flags.check, name="integrity-check"),
    path("starters/<int:pk>/remove/", flags.drop_starter, name="remove-starter"),
    path("flags/<int:pk>/", flags.flag, name="flag"),
]
