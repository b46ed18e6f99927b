"""What a release's backup holds: one of every kind of thing, and of each variation that changes a format."""

from django.test import Client

from games.lobby.runs.worker import work
from games.poker.forms.tables import PRESETS, fields_for
from tests.everything import PAIR, WAR, make_everything
from tests.live import join, move
from tests.poker.histories.samples import STARS, changed
from tests.poker.importing import upload
from tests.poker.solver.pages import typed
from tests.poker.solver.spots import SMALL_FLOP

ALONE = {"name": ["Ann"], "who": ["person"]}


def make_contents(owner):
    """Their addresses, by name. The runs that are to be finished come first."""
    made = finished_runs(owner) | variations(owner)
    return made | make_everything(owner)


def finished_runs(owner):
    in_euros = STARS.replace("$", "€").replace("USD", "EUR").replace("Hand #", "Hand #9")
    upload(owner, changed(in_euros, "Dealt to Ann [Ah Kh]\n", ""))
    upload(owner, in_euros)
    made = {
        "finished simulation": owner.post("/highcard/simulate/", WAR | {"games": 200, "seed": 4}).url,
        "finished review": owner.post("/poker/hands/leaks/?stakes=EUR").url,
        "finished solve": owner.post("/poker/solver/", typed(SMALL_FLOP)).url,
    }
    work(until_idle=True)
    return made


def variations(owner):
    friend, rules = Client(), fields_for(PRESETS["home"].config) | {"variant": "omaha"}
    rules |= {"clock": 3600, "least_buy_in": "", "most_buy_in": ""}
    omaha = owner.post("/poker/tables/", PAIR | rules).url
    join(friend, omaha, "Bo")
    move(owner if owner.get(omaha).context["your_turn"] else friend, omaha, action="fold")
    friend.post(omaha, {"text": "Good luck"})
    owner.post(omaha, {"mute": 1})

    shark = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "shark"]}).url
    move(owner, shark, request="instant")
    move(owner, shark, action="fold")

    yatzy = owner.post("/yahtzee/", ALONE | {"variant": "yatzy"}).url
    move(owner, yatzy, action="roll")
    move(owner, yatzy, category="two_pairs")
    omaha_deal = owner.post("/poker/holdem/cash/dealtoriver/4?seed=1&variant=omaha").url
    return {"omaha table": omaha, "shark's table": shark, "yatzy": yatzy, "omaha deal": omaha_deal}
