from rest_framework.routers import SimpleRouter

from web.api.judging.rereviews import Rereviews
from web.api.judging.rounds import ContestJudging, TrackJudging
from web.api.judging.rulings import Conflicts, EntryJudging, Waivers
from web.api.judging.sheets import Sheets
from web.api.judging.worksheets import Evidence

router = SimpleRouter()
router.register("judging/conflicts", Conflicts, "api-conflict")
router.register("judging/contests", ContestJudging, "api-contest-judging")
router.register("judging/entries", EntryJudging, "api-entry-judging")
router.register("judging/evidence", Evidence, "api-evidence")
router.register("judging/sheets", Sheets, "api-sheet")
router.register("judging/tracks", TrackJudging, "api-track-judging")
router.register("judging/rereviews", Rereviews, "api-rereview")
router.register("judging/waivers", Waivers, "api-waiver")
