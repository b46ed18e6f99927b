"""Playing hands against a solution."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.kit.chance import parse_seed
from games.kit.notation import write_cards
from games.lobby.throttling.gate import costly
from games.poker.engine.hand.events import UNKNOWN
from games.poker.forms.solver import PracticeForm, read_line
from games.poker.solver.practice import PracticeHand, play_hand
from games.poker.views.solver.shown import PLAYERS, Shown, steps, verdicts
from games.poker.views.solver.tables import coloured

SIDES = {"both": "Each side in turn", "0": PLAYERS[0], "1": PLAYERS[1]}
SEED_RANGE = 10**12


def page(request: HttpRequest, shown: Shown) -> HttpResponse:
    form = PracticeForm(request.GET)
    seed, moves = parse_seed(form.value("seed")) % SEED_RANGE, read_line(form.value("moves"))
    with costly():
        hand = play_hand(shown.start, seed, form.hands_played(), form.player(), moves)
    position, lost = hand.position, form.lost_before() + hand.cost
    hands = form.hands_played() + hand.is_over
    context = {
        "shown": shown,
        "decimals": shown.decimals,
        "hand": hand,
        "position": position,
        "line": ",".join((hand.marks[-1].position if hand.is_over and hand.marks else position).line),
        "you": PLAYERS[hand.player],
        "your_cards": hand.cards[hand.player],
        "their_cards": write_cards(hand.cards[1 - hand.player]) if hand.is_over else [UNKNOWN] * 2,
        "behind": position.street.spot.stack - position.point.lower,
        "steps": steps(
            hand.positions, shown.decimals, ["Solver", "You"] if hand.player else ["You", "Solver"]
        ),
        "verdicts": verdicts(hand.marks, shown),
        "actions": [
            (choice, ",".join([*moves, choice.action]))
            for choice in coloured(position.actions, position.street.spot.stack, shown.decimals)
        ],
        "result": _result(hand) if hand.is_over else "",
        "sides": SIDES,
        "side": form.value("side"),
        "seed": str(seed),
        "dealt": str(hands),
        "lost_before": str(round(100 * (lost if hand.is_over else form.lost_before()))),
        "hands": hands,
        "lost": lost,
        "lost_a_hand": (lost if hand.is_over else form.lost_before())
        / max(hands, 1)
        / shown.question.spot.pot,
    }
    return render(request, "poker/solver/play.html", context)


def _result(hand: PracticeHand) -> str:
    if hand.winner is None:
        return "You split the pot."
    return "You win the pot." if hand.winner == hand.player else "The solver wins the pot."
