"""A game as a round log, and back. The stored format is described in docs/storage.md."""

from collections.abc import Sequence

from games.highcard import wording
from games.highcard.engine import CardGame, Lay, RoundResult
from games.highcard.engine.decks import read_card, write_card
from games.highcard.engine.results import Battle
from games.highcard.engine.setup import Setup
from games.highcard.engine.state import read_cards, write_cards
from games.highcard.engine.table import Table
from games.lobby.records import Draft, Event, Json, Result

FORMAT_VERSION = 1


def to_draft(setup: Setup, seed: int, game: CardGame) -> Draft:
    log = to_log(game, face_up=True)
    stored = {**setup.options(), "seed": str(seed)}
    title = f"{wording.title(setup)} for {len(game.names)}"
    return Draft(
        "highcard", "auto", FORMAT_VERSION, title, game.names, stored, log, to_result(game.names, game)
    )


def to_log(game: CardGame, *, face_up: bool, first: int = 0) -> list[Event]:
    """From round `first`, where 0 is the deal. Unless all is `face_up`, it holds only what spectators saw."""
    to_hand = game.rules.winnings == "hand"
    table = Table(game.names, game.dealt, to_hand=to_hand, scoring=game.rules.plugins()[1])
    # A sum of values would give away cards that nobody has seen.
    scores_shown = face_up or game.rules.scoring == "cards" or not (to_hand or game.rules.face_down)

    def standing() -> Json:
        return {
            "hands": [len(player.hand) for player in table.players],
            "piles": [len(player.won) for player in table.players],
            "scores": [player.score for player in table.players] if scores_shown else None,
            "pot": len(table.pot),
        }

    dealt = [write_cards(hand) for hand in game.dealt] if face_up else None
    log = [Event("deal", {"cards": dealt, **standing()})] if first == 0 else []
    for number, result in enumerate(game.log, 1):
        table.replay(result)
        if number >= first:
            told = {
                "number": number,
                "battles": write_battles(game.names, result.battles, face_up=face_up),
                "winner": _seat(game.names, result.winner),
                "won": len(result.taken),
                "pickup": write_cards(result.taken) if face_up else None,
            }
            log.append(Event("round", {**told, **standing()}))
    return [*log, Event("end", _end(game))] if game.is_over() else log


def write_battles(names: Sequence[str], battles: Sequence[Battle], *, face_up: bool) -> list[list[Json]]:
    def write(lay: Lay) -> Json:
        down = [write_card(card) if face_up else None for card in lay.down]
        return {"seat": names.index(lay.name), "up": write_card(lay.up), "down": down}

    return [[write(lay) for lay in battle] for battle in battles]


def to_result(names: Sequence[str], game: CardGame) -> Result:
    """`names` are the seats' names now, which joining may have changed."""
    last = game.log[-1].battles[-1] if game.log else ()
    preview = {"cards": [write_card(lay.up) for lay in last[:6]]}
    if not game.is_over():
        return Result(f"Round {len(game.log) + 1:,}", preview=preview)
    end = _end(game)
    winners = [] if end["winner"] is None else [names[end["winner"]]]
    return Result(wording.verdict(names, end), winners, preview=preview)


def hands_after(
    names: Sequence[str], setup: Setup, deal: Json, rounds: Sequence[Json]
) -> list[Sequence[int]]:
    """Every hand, top first, from a log that is all face up. No rule is run again."""
    table = Table(names, map(read_cards, deal["cards"]), to_hand=setup.rules.winnings == "hand")
    for told in rounds:
        battles = tuple(
            tuple(Lay(names[lay["seat"]], read_card(lay["up"]), read_cards(lay["down"])) for lay in battle)
            for battle in told["battles"]
        )
        winner = None if told["winner"] is None else names[told["winner"]]
        table.replay(RoundResult(battles, winner, told["pot"], read_cards(told["pickup"])))
    return [player.hand for player in table.players]


def _end(game: CardGame) -> Json:
    outcome = game.outcome()
    assert outcome
    return {
        "outcome": outcome.kind,
        "winner": _seat(game.names, outcome.winner),
        "scores": list(outcome.scores.values()),
        "rounds": outcome.rounds,
        "pot": outcome.pot,
        "period": outcome.period,
    }


def _seat(names: Sequence[str], name: str | None) -> int | None:
    return None if name is None else names.index(name)
