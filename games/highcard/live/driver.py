"""Who may play a card, when bots play theirs, and what each move stores. The rules are in `engine.game`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import SystemRandom

from games.highcard import log, wording
from games.highcard.engine import GameState
from games.highcard.engine.decks import with_suits
from games.highcard.engine.ongoing import OngoingGame
from games.highcard.engine.strategies import STRATEGIES
from games.highcard.live.view import Choice, HighCardView
from games.highcard.records import Deal, End, Entry, LiveSetup, LiveState, Round
from games.highcard.repository.codecs.entries import write_entry
from games.highcard.repository.codecs.games import write_result
from games.highcard.repository.codecs.setups import read_live_setup
from games.highcard.repository.codecs.states import read_state, write_state
from games.kit.errors import IllegalMove
from games.lobby.errors import Forbidden
from games.lobby.live.records import Change, GameDriver, LiveGame, Seat
from games.lobby.records import Json
from games.lobby.throttling.gate import costly

RECENT_ROUNDS = 5

Recent = Sequence[Deal | Round]


class HighCardDriver(GameDriver[HighCardView]):
    def bots(self, live: LiveGame) -> Mapping[str, str]:
        """The bots that can take over a seat. Not `counter`, whose work the setup's limits did not count."""
        names = ["top", "highest", "lowest", "random"] if read_live_setup(live.setup).choosing else ["top"]
        return {name: wording.BOTS[name] for name in names}

    def keeps_secrets(self, live: LiveGame) -> bool:
        return read_live_setup(live.setup).choosing

    def seats_to_move(self, live: LiveGame) -> Sequence[int]:
        game, _ = _resume(live, read_live_setup(live.setup))
        return [seat for seat in game.waiting() if not live.seats[seat].bot]

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        game = _new_game(read_live_setup(setup), seats, names=[seat.name for seat in seats], shuffle=True)
        deal = log.public_deal(game)
        change = _play_on(game, seats, recent=[deal], battles_before=0)
        return replace(change, log=[write_entry(deal), *change.log])

    def reseat(self, live: LiveGame, seat: int) -> Change:
        game, recent = _resume(live, read_live_setup(live.setup))
        return _play_on(game, live.seats, recent=recent, battles_before=len(game.battles))

    def view(self, live: LiveGame, seats: Sequence[int]) -> HighCardView:
        options = read_live_setup(live.setup)
        game, recent = _resume(live, options)
        waiting = tuple(seat for seat in game.waiting() if not live.seats[seat].bot)
        yours = tuple(seat for seat in waiting if seat in seats)
        # Sorted, because the order of a hand decides what goes face down.
        playable = sorted(game.legal_actions(yours[0])) if yours and options.choosing else []
        return HighCardView(
            setup=options.setup,
            choosing=options.choosing,
            recent=tuple(recent),
            war=log.by_seat(game.names, game.battles, face_up=False),
            hand_sizes=tuple(len(player.hand) for player in game.players),
            pot=len(game.pot),
            waiting=waiting,
            your_turn=yours,
            choices=tuple(Choice(card, copies) for card, copies in Counter(playable).items()),
            chosen=game.chosen(seats[0]) if options.choosing and len(seats) == 1 else None,
            end=None if live.in_play else _stored_end(live),
        )


def play_card(live: LiveGame, visitor: int, seat: int, card: int | None) -> Change | None:
    """The change that playing a card makes. With no card, the top one is flipped."""
    if seat not in live.seats_of(visitor):
        raise Forbidden("That is not your seat.")
    options = read_live_setup(live.setup)
    game, recent = _resume(live, options)
    if seat not in game.waiting():
        return None  # A second click.
    if options.choosing and card is None:
        raise IllegalMove("Choose a card.")
    if not options.choosing and card is not None:
        raise IllegalMove("In this game you flip your top card.")
    battles_before = len(game.battles)
    game.apply(seat, game.legal_actions(seat)[0] if card is None else card)
    return _play_on(game, live.seats, recent=recent, battles_before=battles_before)


def _play_on(game: OngoingGame, seats: Sequence[Seat], *, recent: Recent, battles_before: int) -> Change:
    """Let the bots play, and return all that has changed since the game was resumed."""
    _play_bots(game, seats)
    rounds, end = log.public_rounds(game), log.end_of(game)
    recent = [*recent, *rounds][-RECENT_ROUNDS:]
    entries: list[Entry] = [*rounds]
    if end is not None:
        entries.append(end)
    cards_were_turned_up = bool(rounds) or len(game.battles) != battles_before
    return Change(
        state=write_state(LiveState(game.checkpoint(), recent, end)),
        result=write_result([seat.name for seat in seats], latest=recent[-1], end=end),
        log=[write_entry(entry) for entry in entries],
        over=game.is_over(),
        outdates_moves=cards_were_turned_up,
    )


def _play_bots(game: OngoingGame, seats: Sequence[Seat]) -> None:
    """Bots play once no person has a card to choose, and so to the end if every person is out."""
    while (waiting := game.waiting()) and all(seats[seat].bot for seat in waiting):
        people_are_out = all(
            seat.bot or not player.hand for seat, player in zip(seats, game.players, strict=True)
        )
        if people_are_out and not game.battles:
            with costly():
                game.play()
        else:
            game.apply(waiting[0], game.choose(waiting[0]))


def _new_game(
    options: LiveSetup, seats: Sequence[Seat], *, names: Sequence[str], shuffle: bool
) -> OngoingGame:
    return OngoingGame(
        deck=with_suits(options.setup.deck),
        names=names,
        seed=SystemRandom(),
        shuffle=shuffle,
        strategies=_strategies(options, seats),
        **options.setup.rules.as_keywords(),
    )


def _resume(live: LiveGame, options: LiveSetup) -> tuple[OngoingGame, Recent]:
    """The game where it was left, and the latest entries of its log."""
    state = read_state(live.state)
    if isinstance(state, GameState):
        game = OngoingGame.resume(state, strategies=_strategies(options, live.seats))
        entries: Recent = [log.public_deal(game), *log.public_rounds(game)]
        game.go_to(game.checkpoint())  # Forget these rounds, so that they are not logged again.
        return game, entries[-RECENT_ROUNDS:]
    game = _new_game(options, live.seats, names=state.checkpoint.names, shuffle=False)
    game.go_to(state.checkpoint)
    return game, state.recent


def _stored_end(live: LiveGame) -> End | None:
    """None for a game that ended under a release that did not keep this."""
    state = read_state(live.state)
    return state.end if isinstance(state, LiveState) else None


def _strategies(options: LiveSetup, seats: Sequence[Seat]) -> list[object]:
    """Each seat's strategy, for the engine."""
    names = tuple(seat.bot or "top" for seat in seats)
    if not options.choosing and names == options.setup.strategies:
        return list(names)
    # Where people choose, or a seat has changed its way of playing, a repeated position proves no cycle.
    # Wrapping a strategy hides that it is `predictable`, so the engine looks for none.
    return [partial(STRATEGIES[name]) for name in names]
