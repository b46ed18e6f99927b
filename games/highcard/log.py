"""A game's log: from the engine's results to entries, and from entries back to the hands.

With `face_up` an entry holds every card. Without it, it holds only what spectators saw.
"""

from collections.abc import Sequence

from games.highcard.engine import CardGame, Lay, RoundResult
from games.highcard.engine.ongoing import OngoingGame
from games.highcard.engine.results import Battle
from games.highcard.engine.table import CardPiles, Standing
from games.highcard.records import Battles, BotGame, Counts, Deal, End, GameLog, Round, SeatLay


def whole_log(played: BotGame) -> GameLog:
    """The log of a game among bots, with every card face up."""
    game = played.game
    _, scoring, _ = game.rules.plugins()
    piles = CardPiles(game.names, game.dealt, to_hand=game.rules.winnings == "hand", scoring=scoring)
    deal = Deal(cards=game.dealt, counts=_counts(game, piles.standing(), face_up=True))
    rounds = []
    for number, result in enumerate(game.log, 1):
        piles.replay(result)
        rounds.append(_round(game, result, number=number, standing=piles.standing(), face_up=True))
    end = end_of(game)
    assert end
    return GameLog(names=game.names, setup=played.setup, deal=deal, rounds=rounds, end=end)


def public_deal(game: OngoingGame) -> Deal:
    return Deal(cards=None, counts=_counts(game, game.standings[0], face_up=False))


def public_rounds(game: OngoingGame) -> list[Round]:
    """The rounds since the game's checkpoint, as spectators saw them."""
    results = zip(game.log, game.standings[1:], strict=True)
    return [
        _round(game, result, number=number, standing=standing, face_up=False)
        for number, (result, standing) in enumerate(results, game.earlier_rounds + 1)
    ]


def end_of(game: CardGame) -> End | None:
    """How the game ended, or None if it has not."""
    outcome = game.outcome()
    if outcome is None:
        return None
    return End(
        outcome=outcome.kind,
        winner=_seat(game.names, outcome.winner),
        scores=list(outcome.scores.values()),
        rounds=outcome.rounds,
        pot=outcome.pot,
        period=outcome.period,
    )


def by_seat(names: Sequence[str], battles: Sequence[Battle], *, face_up: bool) -> Battles:
    """The engine's battles, with seats in place of names."""

    def seat_lay(lay: Lay) -> SeatLay:
        return SeatLay(names.index(lay.name), lay.up, lay.down if face_up else (None,) * len(lay.down))

    return tuple([tuple(map(seat_lay, battle)) for battle in battles])


def hands_after(log: GameLog, rounds: int) -> list[tuple[str, Sequence[int]]]:
    """Each name and hand, top first, after so many rounds. Empty if the log does not show the hands.

    The cards are moved as the log says, so no rule is run again.
    """
    if log.deal.cards is None:
        return []
    names = log.names

    def named_lay(lay: SeatLay) -> Lay:
        return Lay(names[lay.seat], lay.up, tuple(card for card in lay.down if card is not None))

    piles = CardPiles(names, log.deal.cards, to_hand=log.setup.rules.winnings == "hand")
    for played in log.rounds[:rounds]:
        for battle in played.battles:
            piles.lay(tuple(map(named_lay, battle)))
        if played.winner is not None:
            piles.award(names[played.winner], played.pickup or ())
    return [(player.name, player.hand) for player in piles.players]


def _round(game: CardGame, result: RoundResult, *, number: int, standing: Standing, face_up: bool) -> Round:
    return Round(
        number=number,
        battles=by_seat(game.names, result.battles, face_up=face_up),
        winner=_seat(game.names, result.winner),
        won=len(result.taken),
        pickup=result.taken if face_up else None,
        counts=_counts(game, standing, face_up=face_up),
    )


def _counts(game: CardGame, standing: Standing, *, face_up: bool) -> Counts:
    rules = game.rules
    scores_unseen_cards = rules.scoring != "cards" and (rules.winnings == "hand" or rules.face_down)
    return Counts(
        hands=standing.hands,
        piles=standing.piles,
        scores=None if scores_unseen_cards and not face_up else standing.scores,
        pot=standing.pot,
    )


def _seat(names: Sequence[str], name: str | None) -> int | None:
    return None if name is None else names.index(name)
