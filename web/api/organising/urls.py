from rest_framework.routers import SimpleRouter

from web.api.organising.credentials import GitCredentials
from web.api.organising.dashboards import Dashboards
from web.api.organising.imports import Imports
from web.api.organising.people import Extensions, Invitations, Roles
from web.api.organising.standards import Standards, Versions
from web.api.organising.trials import Trials

router = SimpleRouter()
router.register("dashboards", Dashboards, "api-dashboard")
router.register("extensions", Extensions, "api-extension")
router.register("git-credentials", GitCredentials, "api-git-credential")
router.register("imports", Imports, "api-import")
router.register("invitations", Invitations, "api-invitation")
router.register("roles", Roles, "api-role")
router.register("standards", Standards, "api-standard")
router.register("standard-versions", Versions, "api-standard-version")
router.register("standard-trials", Trials, "api-standard-trial")
