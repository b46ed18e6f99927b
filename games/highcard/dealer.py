"""A game that people play. It is shuffled from the secure source, and its hands stay hidden."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from random import SystemRandom

from games.highcard import repository, wording
from games.highcard.engine import CardGame, GameState
from games.highcard.engine.decks import with_suits, write_card
from games.highcard.engine.setup import Setup
from games.highcard.engine.strategies import STRATEGIES
from games.kit.errors import IllegalMove
from games.lobby.errors import Forbidden
from games.lobby.gate import costly
from games.lobby.live import records
from games.lobby.live.records import Change, Live, Seat
from games.lobby.records import Json

RECENT_ROUNDS = 5


class Dealer(records.Dealer):
    format_version = repository.FORMAT_VERSION

    def bots(self, live: Live) -> Mapping[str, str]:
        """Not `counter`, whose work the setup's limits would not have counted."""
        names = ["top", "highest", "lowest", "random"] if live.setup["choosing"] else ["top"]
        return {name: wording.BOTS[name] for name in names}

    def keeps_secrets(self, live: Live) -> bool:
        return bool(live.setup["choosing"])

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        deck, rules = with_suits(setup["deck"]), vars(Setup.restore(setup).rules)
        names = [seat.name for seat in seats]
        game = CardGame(deck, names, SystemRandom(), strategies=_strategies(setup, seats), **rules)
        return _go_on(game, seats, logged=-1)

    def reseat(self, live: Live, seat: int) -> Change:
        game = _resume(live)
        return _go_on(game, live.seats, len(game.log), len(game.battles))

    def view(self, live: Live, seats: Sequence[int]) -> Json:
        game = _resume(live)
        log = repository.to_log(game, face_up=False, first=max(len(game.log) - RECENT_ROUNDS + 1, 0))
        waiting = [seat for seat in game.waiting() if not live.seats[seat].bot]
        yours = [seat for seat in waiting if seat in seats]
        # Sorted, because the order of a hand decides what goes face down.
        choices = sorted(game.legal_actions(yours[0])) if yours and live.setup["choosing"] else []
        return {
            "recent": [event.data for event in log if event.kind != "end"],
            "war": repository.write_battles(game.names, game.battles, face_up=False),
            "hand_sizes": [len(player.hand) for player in game.players],
            "pot": len(game.pot),
            "waiting": waiting,
            "your_turn": yours,
            "choices": [write_card(card) for card in Counter(choices)],
            "copies": list(Counter(choices).values()),
        }


def play_card(live: Live, visitor: int, seat: int, card: int | None) -> Change | None:
    """Flip the top card, or play the one chosen."""
    if seat not in live.seats_of(visitor):
        raise Forbidden("That is not your seat.")
    game = _resume(live)
    if seat not in game.waiting():
        return None  # A second click.
    if (card is None) == live.setup["choosing"]:
        raise IllegalMove("Choose a card." if card is None else "In this game you flip your top card.")
    logged, fought = len(game.log), len(game.battles)
    game.apply(seat, game.legal_actions(seat)[0] if card is None else card)
    return _go_on(game, live.seats, logged, fought)


def _go_on(game: CardGame, seats: Sequence[Seat], logged: int, fought: int = 0) -> Change:
    """Bots play once no person is left to, and so to the end if every person is out."""
    while (waiting := game.waiting()) and all(seats[seat].bot for seat in waiting):
        people_out = all(
            seat.bot or not player.hand for seat, player in zip(seats, game.players, strict=True)
        )
        if people_out and not game.battles:
            with costly():
                game.play()
        else:
            game.apply(waiting[0], game.choose(waiting[0]))
    return Change(
        state={"game": game.state().to_json()},
        result=repository.to_result([seat.name for seat in seats], game),
        log=repository.to_log(game, face_up=False, first=logged + 1),
        over=game.is_over(),
        asks_anew=(len(game.log), len(game.battles)) != (logged, fought),
    )


def _resume(live: Live) -> CardGame:
    return CardGame.resume(
        GameState.from_json(live.state["game"]), strategies=_strategies(live.setup, live.seats)
    )


def _strategies(setup: Json, seats: Sequence[Seat]) -> list[object]:
    """Where people choose, or a seat has changed its way of playing, a repeated position proves nothing."""
    names = [seat.bot or "top" for seat in seats]
    steady = not setup["choosing"] and names == setup["strategies"]
    return [name if steady else partial(STRATEGIES[name]) for name in names]
