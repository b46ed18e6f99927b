"""What High Card's pages, API routes and command can do."""

from collections.abc import Sequence
from functools import partial

from games.highcard import log, wording
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import MOST_GAMES, Totals, estimate_work
from games.highcard.live import driver
from games.highcard.records import WITH_PEOPLE, BotGame, GameLog, LiveSetup, Side, Simulation
from games.highcard.repository.codecs import games as game_codec
from games.highcard.repository.codecs import setups as setup_codec
from games.highcard.repository.codecs import simulations as simulation_codec
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, require_between
from games.kit.words import counted
from games.lobby.errors import Stale
from games.lobby.live import services as live
from games.lobby.live.records import Change, LiveGame, Seat
from games.lobby.runs import services as runs
from games.lobby.runs.records import RunRecord
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Record, SaveRequest
from games.lobby.throttling.gate import costly

MOST_WORK = 100_000_000_000
"""Cards played on the kernel: about three quarters of an hour."""
LARGEST_DECK_FOR_PEOPLE = 1000
LONG_GAME = 1000
"""In rounds. Showing a longer one is a costly calculation."""


def play(setup: Setup, seed: object = None) -> BotGame:
    """Play a game among bots to its end."""
    seed = parse_seed(seed)
    with costly():
        game = setup.deal(seed)
        game.play()
    return BotGame(setup, seed, game)


def log_of(played: BotGame) -> GameLog:
    with costly():
        return log.whole_log(played)


def save(played: BotGame, save_request: SaveRequest) -> str:
    with costly():
        return saved_games.save(game_codec.write_bot_game(log.whole_log(played), played.seed), save_request)


def read_log(record: Record) -> GameLog:
    return game_codec.read_log(record)


def read_seed(record: Record) -> str | None:
    return game_codec.read_seed(record)


def start(
    setup: Setup, players: Sequence[str], save_request: SaveRequest, *, choosing: bool, seed: object = None
) -> str:
    """Start a game with people, and return its id. Each of `players` is a strategy, `PERSON` or `FRIEND`."""
    if seed is not None or not setup.shuffle:
        raise InvalidInput(
            "A game with people in it is always freshly shuffled, since whoever knew the seed or the order "
            "of the deck would know every hand. "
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
        Seat.new(name, who, host=save_request.visitor) for name, who in zip(setup.names, players, strict=True)
    ]
    return live.start(
        game="highcard",
        kind=WITH_PEOPLE,
        title=f"{wording.title(setup, choosing=choosing)} for {len(seats)}",
        setup=setup_codec.write_live_setup(LiveSetup(setup, choosing)),
        seats=seats,
        save_request=save_request,
    )


def play_card(game_id: str, visitor: int, version: int, seat: int, card: int | None) -> None:
    decide = partial(driver.play_card, visitor=visitor, seat=seat, card=card)
    live.move(game="highcard", game_id=game_id, version=version, decide=decide)


def play_card_on_page(game_id: str, visitor: int, version: int, seat: int, card: int | None) -> None:
    """As `play_card`, but a second card for the same seat is refused in words, and not passed over."""

    def decide(game: LiveGame) -> Change:
        change = driver.play_card(game, visitor=visitor, seat=seat, card=card)
        if change is None:
            raise Stale("That seat has no card to play just now, so that was not done.")
        return change

    live.move(game="highcard", game_id=game_id, version=version, decide=decide)


def new_simulation(setups: Sequence[Setup], games: int, seed: object) -> Simulation:
    """A simulation with no game played yet."""
    require_between(games, 1, MOST_GAMES, field="games", what="The number of games")
    sides = [Side(setup, Totals.empty(setup)) for setup in setups]
    return Simulation(sides=sides, games=games, seed=parse_seed(seed))


def simulate(setups: Sequence[Setup], games: int, seed: object, save_request: SaveRequest) -> str:
    """Start a simulation in the background, and return the run's id."""
    simulation = new_simulation(setups, games, seed)
    with costly():
        most = MOST_WORK // sum(map(estimate_work, setups))
    if games > most:
        message = f"That is too much work for one run. Up to {most:,} such games fit, not {games:,}."
        raise InvalidInput(message, code="too_large", field="games")
    different_titles = dict.fromkeys(wording.title(setup) for setup in setups)
    title = f"{' against '.join(different_titles)}, {counted(games, 'time')}"
    if len(setups) > 1:
        title += ", two ways"
    return runs.start(
        game="highcard",
        kind="simulation",
        title=title,
        work=simulation_codec.write_input(simulation),
        total=simulation.total,
        save_request=save_request,
    )


def read_simulation(run: RunRecord) -> Simulation:
    return simulation_codec.read_simulation(run.input, run.state)
