from django.apps import AppConfig
from django.conf import settings

# A venue shares one address, and so does everyone behind a proxy. So an account ("key") is guarded
# closely, and an address only against floods.
RATE_LIMITS = {
    "login": "1000/m/ip",
    "login_failed": "500/m/ip,5/5m/key",
    "signup": "500/m/ip",
    "reset_password": "200/m/ip,3/5m/key",
    "reset_password_from_key": "200/m/ip",
}
# The counts live in the cache, which by default starts to forget at 300 keys.
CACHE_OPTIONS = {"MAX_ENTRIES": 50_000}


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        settings.ACCOUNT_RATE_LIMITS = RATE_LIMITS
        settings.CACHES["default"].setdefault("OPTIONS", CACHE_OPTIONS)  # type: ignore[arg-type]
