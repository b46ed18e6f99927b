"""Side pots, and settling up."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import read_save_request
from games.lobby.saved.records import Record
from games.lobby.web.pages import refused, shareable, to_saved_game
from games.lobby.web.questions import form_tool
from games.poker.engine.hand.settlement import Contribution, Settlement
from games.poker.engine.ranking.dealing import MAX_PLAYERS
from games.poker.engine.text.pots import pot_name
from games.poker.forms.pots import LedgerForm, PotsForm, SettleForm
from games.poker.services import pots as services
from games.poker.services import tables
from games.poker.tool_records import SettledHand
from games.poker.views.picker import PICKER_DECK

EXAMPLE_HAND = QueryDict(
    "board=Js 9d 7h 4c 2s&name=Ann&put_in=30&hand=Ah Ad&name=Bo&put_in=70&hand=Kh Kd"
    "&name=Cy&put_in=100&hand=Qh Qd&name=Di&put_in=10&hand=folded"
)
OMAHA_EXAMPLE_HAND = QueryDict(
    "board=Kh 9h 4h 2h 7c&name=Ann&put_in=30&hand=8h 5h Tc Td"
    "&name=Bo&put_in=70&hand=Ah Qs Jd 3c&name=Cy&put_in=100&hand=7s 7d 8c 6d"
    "&name=Di&put_in=10&hand=folded"
)
EXAMPLE_EVENING = QueryDict(
    "name=Ann&bought=20&stack=47.50&name=Bo&bought=20%2B20&stack=0&name=Cy&bought=20&stack=32.50"
)


@dataclass(frozen=True)
class Share:
    """The chips that one player has in one pot."""

    amount: int
    is_eligible: bool
    wins: bool


@dataclass(frozen=True)
class Layer:
    """One pot: a row of `poker/pots/layers.html`, and of `poker/pots/awards.html`."""

    name: str
    amount: int
    eligible: Sequence[int]
    awards: Sequence[tuple[int, int]]
    """Each is a seat and its chips."""
    reason: str
    shares: Sequence[Share]
    """By seat."""


@dataclass(frozen=True)
class Payout:
    """What one player gets from the hand."""

    stake: Contribution
    has_button: bool
    returned: int
    won: int

    @property
    def net(self) -> int:
        return self.won + self.returned - self.stake.put_in


@form_tool()
def side_pots(request: HttpRequest) -> HttpResponse:
    template = "poker/pots/pots.html"
    form = PotsForm(request.GET)
    if "put_in" not in request.GET:
        form = form.example(holdem=EXAMPLE_HAND, omaha=OMAHA_EXAMPLE_HAND)
    rows = form.rows()
    context = {
        "form": form,
        "rows": form.rows_to_show(),
        "deck": PICKER_DECK,
        "most": MAX_PLAYERS,
        **form.game_context(),
    }
    try:
        context["button"] = button = form.button_among_players()
        hand = services.settle_typed(
            rows,
            board=form.value("board"),
            chip=form.value("chip"),
            button=button,
            variant=form.value("variant"),
            second_board=form.value("second_board"),
        )
        if request.method == "POST":
            return to_saved_game(request, services.save(hand, read_save_request(request)))
    except InvalidInput as error:
        return refused(request, template, context, error)
    return shareable(
        request,
        template,
        context | _layers_context(hand),
        name=[row.name for row in rows],
        put_in=[row.put_in for row in rows],
        hand=[row.hand for row in rows],
        board=form.value("board") or None,
        second_board=form.value("second_board") or None,
        button=button,
        chip=form.value("chip") or None,
        variant=form.game_for_link(),
    )


def show_saved(request: HttpRequest, record: Record) -> HttpResponse:
    context = {"record": record, **_layers_context(services.read_saved(record))}
    return render(request, "poker/pots/saved.html", context)


@form_tool(saving=())
def settle_up(request: HttpRequest) -> HttpResponse:
    template = "poker/pots/settle.html"
    form = SettleForm(request.GET if "stack" in request.GET else EXAMPLE_EVENING)
    context: dict[str, object] = {"most": services.MOST_DEBTORS}
    if "table" in request.GET:
        table = tables.public_view(LedgerForm(request.GET).value("table"))
        form = SettleForm.from_ledger(table.ledger, table.config.decimals)
    try:
        if request.method == "POST" and "unit" in request.POST:
            form = _from_file(request)
        context["evening"] = services.end_evening(form.rows())
    except InvalidInput as error:
        return refused(request, template, context | {"rows": form.rows_to_show()}, error)
    return shareable(request, template, context | {"rows": form.rows_to_show()}, **form.checked())


def _from_file(request: HttpRequest) -> SettleForm:
    if (file := request.FILES.get("file")) is None:
        raise InvalidInput("Choose the ledger's file.", field="file")
    rows = services.read_pokernow_ledger(file, whole_amounts_are_cents=request.POST["unit"] == "cents")
    return SettleForm.from_rows(rows)


def _layers_context(hand: SettledHand) -> dict[str, object]:
    """The context of `poker/pots/layers.html`."""
    settlement = hand.settlement
    payouts = [
        Payout(stake, has_button=seat == hand.button, returned=settlement.returned.get(seat, 0), won=won)
        for seat, (stake, won) in enumerate(zip(settlement.stakes, settlement.won, strict=True))
    ]
    return {
        "decimals": hand.decimals,
        "board": hand.board,
        "second_board": hand.second_board,
        "variant": hand.variant,
        "names": [stake.name for stake in settlement.stakes],
        "pots": _layers(settlement),
        "any_returned": bool(settlement.returned),
        "payouts": payouts,
    }


def _layers(settlement: Settlement) -> list[Layer]:
    """The pots, the main one first. Each holds the chips between its level and the level below."""
    layers = []
    level_below = 0
    for number, pot in enumerate(settlement.pots):
        awards = settlement.awards[number]
        shares = [
            Share(
                amount=max(min(stake.put_in, pot.level) - level_below, 0),
                is_eligible=seat in pot.eligible,
                wins=seat in awards,
            )
            for seat, stake in enumerate(settlement.stakes)
        ]
        layers.append(
            Layer(
                name=pot_name(number, len(settlement.pots)),
                amount=pot.amount,
                eligible=pot.eligible,
                awards=list(awards.items()),
                reason=settlement.reasons[number],
                shares=shares,
            )
        )
        level_below = pot.level
    return layers
