"""What High Card's pages, API routes and command can do."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from games.highcard import dealer, repository, wording
from games.highcard.engine import CardGame
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import MOST_GAMES, estimate_work
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, require_between
from games.lobby import services as lobby
from games.lobby.gate import costly
from games.lobby.live import services as live
from games.lobby.live.records import PEOPLE, PERSON, Seat
from games.lobby.records import Event, Json, Saver
from games.lobby.runs import services as runs

MOST_WORK = 100_000_000_000
"""Cards played on the kernel: about three quarters of an hour."""
LARGEST_DECK_FOR_PEOPLE = 1000
LONG_GAME = 1000
"""In rounds. Telling a longer one is a costly calculation."""


@dataclass(frozen=True)
class Played:
    setup: Setup
    seed: int
    game: CardGame


def play(setup: Setup, seed: object = None) -> Played:
    seed = parse_seed(seed)
    with costly():
        game = setup.deal(seed)
        game.play()
    return Played(setup, seed, game)


def round_log(played: Played) -> list[Event]:
    with costly():
        return repository.to_log(played.game, face_up=True)


def save(played: Played, saver: Saver) -> str:
    with costly():
        return lobby.save(repository.to_draft(played.setup, played.seed, played.game), saver)


def hands_after(
    names: Sequence[str], setup: Setup, deal: Json, rounds: Sequence[Json]
) -> list[Sequence[int]]:
    return repository.hands_after(names, setup, deal, rounds) if deal["cards"] else []


def start(setup: Setup, players: Sequence[str], saver: Saver, *, choosing: bool, seed: object = None) -> str:
    """Begin a game with people in it. Each of `players` is a strategy, `PERSON` or `FRIEND`."""
    if seed is not None or not setup.shuffle:
        raise InvalidInput(
            "A game with people in it is always freshly shuffled. "
            "Clear the seed and let the deck be shuffled, or give every seat to a bot.",
            field="shuffle" if seed is None else "seed",
        )
    require_between(
        len(setup.deck),
        len(players),
        LARGEST_DECK_FOR_PEOPLE,
        field="deck",
        what="With people, the deck's size",
    )
    seats = [
        Seat(name, saver.visitor if who == PERSON else None, "" if who in PEOPLE else who)
        for name, who in zip(setup.names, players, strict=True)
    ]
    title = f"{wording.title(setup, choosing=choosing)} for {len(seats)}"
    return live.start("highcard", "played", title, {**setup.options(), "choosing": choosing}, seats, saver)


def play_card(game_id: str, visitor: int, version: int, seat: int, card: int | None) -> None:
    live.move("highcard", game_id, version, partial(dealer.play_card, visitor=visitor, seat=seat, card=card))


def simulation_input(setups: Sequence[Setup], games: int, seed: object) -> Json:
    require_between(games, 1, MOST_GAMES, field="games", what="The number of games")
    return {"setups": [setup.options() for setup in setups], "games": games, "seed": str(parse_seed(seed))}


def simulate(setups: Sequence[Setup], games: int, seed: object, saver: Saver) -> str:
    work = simulation_input(setups, games, seed)
    with costly():
        most = MOST_WORK // sum(map(estimate_work, setups))
    if games > most:
        message = f"That is too much work for one run. Up to {most:,} such games fit, not {games:,}."
        raise InvalidInput(message, code="too_large", field="games")
    title = (
        f"{' against '.join(dict.fromkeys(map(wording.title, setups)))}, {games:,} time{'s' * (games > 1)}"
    )
    title += ", two ways" * (len(setups) > 1)
    return runs.start("highcard", "simulation", title, work, games * len(setups), saver)
