from django.http import HttpRequest, HttpResponse

from games.kit.cards import DECK
from games.kit.errors import InvalidInput
from games.lobby.views.pages import refused, shareable, to_saved_game, tool
from games.lobby.visitors import form_saver
from games.poker.engine.dealing import MAX_PLAYERS
from games.poker.forms import Row, TypedShowdown
from games.poker.services import deals as services
from games.poker.views.table import Table

EXAMPLE = TypedShowdown("Jd 9s 4d 6c Qh", [Row(hand="6d Ac"), Row(hand="Ks 6s")])
PICKER = sorted(DECK, key=lambda card: (card.suit, card.rank), reverse=True)


@tool
def who_won(request: HttpRequest) -> HttpResponse:
    typed = TypedShowdown.read(request.GET) if request.GET.keys() & {"board", "hand"} else EXAMPLE
    context = {"typed": typed, "deck": PICKER, "most": MAX_PLAYERS}
    try:
        showdown = services.judge_typed(typed.board, typed.hands, typed.names)
        if request.method == "POST":
            return to_saved_game(request, services.save_showdown(showdown, form_saver(request)))
    except InvalidInput as error:
        return refused(request, "poker/showdown.html", context, error)
    context["table"] = Table.of(showdown)
    names = typed.names if any(typed.names) else None
    return shareable(request, "poker/showdown.html", context, board=typed.board, hand=typed.hands, name=names)
