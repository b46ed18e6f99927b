"""What Yahtzee's pages and API routes can do."""

from collections.abc import Sequence
from functools import partial

from games.kit.errors import require_between, require_choice
from games.lobby.accounts.names import is_given_out
from games.lobby.live import services as live
from games.lobby.live.records import PEOPLE, Change, LiveGame, Seat
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Record, SaveRequest
from games.lobby.throttling.gate import costly
from games.yahtzee import wording
from games.yahtzee.engine import Option, Position, advise, yahtzee_scores
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.variants import VARIANTS, YAHTZEE, Rules, Variant
from games.yahtzee.live import driver
from games.yahtzee.records import GAME, MOST_PLAYERS, Action, GameLog, HeadToHead, LastGame, ScoredRoll, Tally
from games.yahtzee.repository import people
from games.yahtzee.repository.codecs import games, rolls

NAMES_OFFERED = 16


def advice(dice: Dice, rolls_left: int, position: Position, need: int | None) -> list[Option]:
    with costly(when=need is not None):
        return advise(dice, rolls_left, position, need)


def score_roll(dice: Dice, variant: Variant) -> ScoredRoll:
    return ScoredRoll(dice, yahtzee_scores(dice, variant.name), variant)


def save_roll(dice: Dice, variant: Variant, save_request: SaveRequest) -> str:
    """Save a roll with its scores, and return its id."""
    return saved_games.save(rolls.write_roll(score_roll(dice, variant)), save_request)


def read_roll(record: Record) -> ScoredRoll:
    return rolls.read_roll(record)


def who_can_play(kind: str) -> dict[str, str]:
    """The choices for a seat, each with its label. A scorepad has no bots."""
    return PEOPLE | wording.BOTS if kind == GAME else PEOPLE


def start(
    players: Sequence[tuple[str, str]], rules: Rules, save_request: SaveRequest, *, kind: str = GAME
) -> str:
    """Start a game and return its id. Each player is a name, or a blank, and one of `who_can_play`."""
    require_between(len(players), 1, MOST_PLAYERS[kind], field="players", what="The number of players")
    seats = []
    for number, (name, who) in enumerate(players):
        require_choice(who, who_can_play(kind), field=f"players.{number}.who")
        seats.append(Seat.new(name.strip() or f"Player {number + 1}", who, host=save_request.visitor))
    scorepad = "A scorepad" if rules.variant is YAHTZEE else f"A {rules.variant.label} scorepad"
    what = rules.variant.label if kind == GAME else scorepad
    return live.start(
        game="yahtzee",
        kind=kind,
        title=f"{what} for {len(seats)}",
        setup=games.write_setup(rules),
        seats=seats,
        save_request=save_request,
    )


def act(game_id: str, visitor: int, version: int, action: Action) -> None:
    decide = partial(driver.act, visitor=visitor, action=action)
    live.move(game="yahtzee", game_id=game_id, version=version, decide=decide)


def act_on_page(game_id: str, visitor: int, version: int, action: Action) -> None:
    """As `act`, but a scorepad takes a box at any version, since people write on it at the same time."""

    def decide(game: LiveGame) -> Change | None:
        if driver.names_its_card(game, action):
            return driver.write_box(game, visitor, action)
        live.require_fresh(game, version)
        return driver.act(game, visitor, action)

    live.change(game_id, decide, game="yahtzee")


def read_log(record: Record) -> GameLog:
    return games.read_log(record)


def tallies(visitor: int | None) -> dict[Variant, list[Tally]]:
    return {} if visitor is None else people.tallies(visitor)


def head_to_head(visitor: int | None, name: str) -> dict[Variant, list[HeadToHead]]:
    """For each variant that this person has played against somebody."""
    if visitor is None:
        return {}
    found = {variant: people.head_to_head(visitor, name, variant) for variant in VARIANTS.values()}
    return {variant: rivals for variant, rivals in found.items() if rivals}


def known_names(visitor: int | None) -> list[str]:
    """Those to offer for a new game."""
    names = [] if visitor is None else people.recent_names(visitor)
    return [name for name in names if not is_given_out(name)][:NAMES_OFFERED]


def setup_of(game_id: str) -> LastGame:
    game = live.view_of(game_id, None)
    return LastGame(game.names, games.read_rules(game.setup))


def last_game(visitor: int | None, kind: str) -> LastGame | None:
    return None if visitor is None else people.last_game(visitor, kind)
