from django.urls import path

from games.lobby.clubs.views import clubs, debts, members, nights, standings

urlpatterns = [
    path("", clubs.your_clubs, name="clubs"),
    path("join/<slug:invitation>/", clubs.join, name="club-join"),
    path("<slug:club_id>/", standings.home, name="club"),
    path("<slug:club_id>/standings.csv", standings.standings_csv, name="club-standings-csv"),
    path("<slug:club_id>/results.csv", standings.results_csv, name="club-results-csv"),
    path("<slug:club_id>/nights/", nights.all_nights, name="club-nights"),
    path("<slug:club_id>/nights/add/", nights.add, name="club-add-night"),
    path("<slug:club_id>/nights/<slug:night_id>/", nights.night, name="club-night"),
    path("<slug:club_id>/nights/<slug:night_id>/correct/", nights.correct, name="club-correct"),
    path("<slug:club_id>/debts/", debts.debts, name="club-debts"),
    path("<slug:club_id>/members/", members.everybody, name="club-members"),
    path("<slug:club_id>/members/<int:member_id>/", members.member, name="club-member"),
    path("<slug:club_id>/settings/", clubs.settings, name="club-settings"),
]
