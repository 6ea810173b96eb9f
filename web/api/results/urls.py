from rest_framework.routers import SimpleRouter

from web.api.results.overview import Outcomes, Statistics
from web.api.results.published import Appeals, Leaderboards, Publications, Results

router = SimpleRouter()
router.register("statistics", Statistics, "api-statistics")
router.register("outcomes", Outcomes, "api-outcome")
router.register("publications", Publications, "api-publication")
router.register("leaderboards", Leaderboards, "api-leaderboard")
router.register("results", Results, "api-result")
router.register("appeals", Appeals, "api-appeal")
