from django.urls import path
from django.views.generic import RedirectView, TemplateView

from games.poker.views import (
    charts,
    deal,
    equity,
    hands,
    imports,
    pots,
    rankings,
    showdown,
    shuffle,
    statistics,
    tables,
)

app_name = "poker"

urlpatterns = [
    path("holdem/cash/dealtoriver/<players>", deal.deal_to_river, name="deal"),
    path("holdem/cash/dealtoriver/", deal.choose_players, {"page": "poker:deal"}, name="deal-form"),
    path("holdem/cash/dealtowinninghand/<players>", deal.hunt, name="hunt"),
    path("holdem/cash/dealtowinninghand/", deal.choose_players, {"page": "poker:hunt"}, name="hunt-form"),
    path("showdown/", showdown.who_won, name="showdown"),
    path("equity/", equity.calculator, name="equity"),
    path("equity/range/", equity.read_range, name="range"),
    path("equity/streets/", equity.streets, name="streets"),
    path("charts/", charts.browse, name="charts"),
    path("charts/drill/", charts.drill, name="drill"),
    path("pots/", pots.pots, name="pots"),
    path("settle/", pots.settle, name="settle"),
    path("tables/", tables.set_up, name="tables"),
    path("hands/", hands.hands, name="hands"),
    path("hands/<int:number>/", hands.hand, name="hand"),
    path("hands/shared/<slug:link_id>/", hands.shared, name="shared-hand"),
    path("hands/export/", hands.export, name="export"),
    path("hands/statistics/", statistics.statistics, name="statistics"),
    path("hands/opponents/", statistics.opponents, name="opponents"),
    path("hands/imports/", imports.all_imports, name="imports"),
    path("hands/imports/<slug:import_id>/", imports.report, name="import"),
    path("hands/collect/<link>/", imports.collect, name="collect"),
    path("how-to-play/", TemplateView.as_view(template_name="poker/how.html"), name="how"),
    path("shuffle/", shuffle.fairness, name="shuffle"),
    path("rankings/", rankings.rankings, name="rankings"),
    path("", RedirectView.as_view(pattern_name="poker:tables")),
]
