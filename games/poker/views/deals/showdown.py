"""Who won? Judging the cards from somebody's own table."""

from django.http import HttpRequest, HttpResponse, QueryDict

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import read_save_request
from games.lobby.web.pages import refused, shareable, to_saved_game
from games.lobby.web.questions import form_tool
from games.poker.engine.ranking.dealing import MAX_PLAYERS
from games.poker.forms.deals import ShowdownForm
from games.poker.services import deals as services
from games.poker.views.deals.layout import DealLayout
from games.poker.views.picker import PICKER_DECK

TEMPLATE = "poker/deals/showdown.html"
EXAMPLE = QueryDict("board=Jd 9s 4d 6c Qh&hand=6d Ac&hand=Ks 6s")
OMAHA_EXAMPLE = QueryDict("board=Kh 9h 4h 2h 7c&hand=Ah Qs Jd 3c&hand=7s 7d 8c 6d")


@form_tool()
def who_won(request: HttpRequest) -> HttpResponse:
    form = ShowdownForm(request.GET)
    if "board" not in request.GET and "hand" not in request.GET:
        form = form.example(holdem=EXAMPLE, omaha=OMAHA_EXAMPLE)
    board, rows = form.value("board"), form.rows()
    hands = [row.hand for row in rows]
    names = [row.name for row in rows]
    context = {
        "typed_board": board,
        "rows": form.rows_to_show(),
        "deck": PICKER_DECK,
        "most": MAX_PLAYERS,
        **form.game_context(),
    }
    try:
        showdown = services.judge_typed(board, hands, names, form.value("variant"))
        if request.method == "POST":
            return to_saved_game(request, services.save_showdown(showdown, read_save_request(request)))
    except InvalidInput as error:
        return refused(request, TEMPLATE, context, error)
    context["table"] = DealLayout.of(showdown)
    return shareable(
        request,
        TEMPLATE,
        context,
        board=board,
        hand=hands,
        name=names if any(names) else None,
        variant=form.game_for_link(),
    )
