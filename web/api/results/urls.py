from rest_framework.routers import SimpleRouter

from web.api.results.outcomes import Outcomes
from web.api.results.published import Appeals, Leaderboards, Publications, Results
from web.api.results.statistics import Statistics

router = SimpleRouter()
router.register("statistics", Statistics, "api-statistics")
router.register("outcomes", Outcomes, "api-outcome")
router.register("publications", Publications, "api-publication")
router.register("leaderboards", Leaderboards, "api-leaderboard")
router.register("results", Results, "api-result")
router.register("appeals", Appeals, "api-appeal")
