from django.urls import path
from django.views.generic import RedirectView, TemplateView

from games.poker.views import (
    charts,
    exports,
    hands,
    icm,
    imports,
    leaks,
    notes,
    pots,
    reviews,
    statistics,
    tables,
)
from games.poker.views.deals import dealing, rankings, showdown, shuffle
from games.poker.views.equity import calculator, streets
from games.poker.views.solver import question, solutions
from games.poker.views.tournaments import setup

urlpatterns = [
    path("holdem/cash/dealtoriver/<players>", dealing.deal_to_river, name="deal"),
    path("holdem/cash/dealtoriver/", dealing.choose_players, {"page": "poker:deal"}, name="deal-form"),
    path("holdem/cash/dealtowinninghand/<players>", dealing.hunt, name="hunt"),
    path("holdem/cash/dealtowinninghand/", dealing.choose_players, {"page": "poker:hunt"}, name="hunt-form"),
    path("showdown/", showdown.who_won, name="showdown"),
    path("equity/", calculator.calculator, name="equity"),
    path("equity/range/", calculator.read_range, name="range"),
    path("equity/streets/", streets.by_street, name="streets"),
    path("solver/", question.solver, name="solver"),
    path("solver/play/", question.play, name="solver-play"),
    path("solver/<slug:run_id>/", solutions.solution, name="solution"),
    path("solver/<slug:run_id>/play/", solutions.play, name="solution-play"),
    path("charts/", charts.browse, name="charts"),
    path("charts/drill/", charts.drill, name="drill"),
    path("pots/", pots.side_pots, name="pots"),
    path("settle/", pots.settle_up, name="settle"),
    path("tables/", tables.set_up, name="tables"),
    path("tournaments/", setup.tournament, name="tournaments"),
    path("tournaments/<slug:game_id>/structure/", setup.structure, name="structure"),
    path("clock/", setup.clock, name="clock"),
    path("icm/", icm.prize_deal, name="icm"),
    path("hands/", hands.hands, name="hands"),
    path("hands/<int:number>/", hands.hand, name="hand"),
    path("hands/shared/<slug:link_id>/", hands.shared, name="shared-hand"),
    path("hands/export/", exports.export, name="export"),
    path("hands/statistics/", statistics.statistics, name="statistics"),
    path("hands/opponents/", statistics.opponents, name="opponents"),
    path("hands/opponents/note/", notes.on_player, name="player-note"),
    path("hands/leaks/", leaks.report, name="leaks"),
    path("hands/leaks/<slug:habit>/", leaks.leak, name="leak"),
    path("hands/leaks/<slug:habit>/drill/", leaks.drill, name="leak-drill"),
    path("hands/reviews/<slug:run_id>/", reviews.review, name="review"),
    path("hands/imports/", imports.all_imports, name="imports"),
    path("hands/imports/<slug:import_id>/", imports.report, name="import"),
    path("hands/collect/<link>/", imports.collect, name="collect"),
    path("how-to-play/", TemplateView.as_view(template_name="poker/tables/how.html"), name="how"),
    path("shuffle/", shuffle.fairness, name="shuffle"),
    path("rankings/", rankings.rankings, name="rankings"),
    path("", RedirectView.as_view(pattern_name="poker:tables")),
]
