from rest_framework.routers import SimpleRouter

from web.api.integrity.flags import Checks, Flags, Starters

router = SimpleRouter()
router.register("integrity", Checks, "api-integrity")
router.register("starters", Starters, "api-starter")
router.register("flags", Flags, "api-flag")
