from django.urls import path

from web.pages.results import appeals, audit, charts, exports, published, publishing

urlpatterns = [
    path("contests/<int:pk>/results/", charts.leaderboard, name="results"),
    path("contests/<int:pk>/results/judges/", charts.judges, name="results-judges"),
    path("contests/<int:pk>/results/publish/", publishing.publish, name="publish"),
    path("contests/<int:pk>/results/appeals/", appeals.appeals, name="appeals"),
    path("contests/<int:pk>/results/exports/", exports.exports, name="exports"),
    path("contests/<int:pk>/results/exports/<str:name>", exports.export, name="export"),
    path("contests/<int:pk>/results/audit/", audit.audit, name="audit"),
    path("contests/<int:pk>/your-results/", published.own_results, name="own-results"),
    path("contests/<int:pk>/leaderboard/", published.public_leaderboard, name="public-leaderboard"),
    path("publications/<int:pk>/", publishing.publication, name="publication"),
    path("publications/<int:pk>/release/", publishing.release, name="release-publication"),
    path("publications/<int:pk>/cancel/", publishing.cancel, name="cancel-publication"),
    path("publications/<int:pk>/publicity/", publishing.publicity, name="publicity"),
    path("results/<int:pk>/", published.result, name="result"),
    path("results/<int:pk>/fix-list.md", published.fix_list, name="fix-list"),
    path("appeals/<int:pk>/", appeals.appeal, name="appeal"),
]
