"""What Yahtzee's pages and API routes can do."""

from collections.abc import Sequence
from functools import partial

from games.kit.errors import require_between, require_choice
from games.lobby import services as lobby
from games.lobby.live import services as live
from games.lobby.live.records import PEOPLE, PERSON, Seat
from games.lobby.records import Record, Saver
from games.yahtzee import dealer, repository, wording
from games.yahtzee.dealer import GAME, Action
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.game import MOST_PLAYERS, Game


def save_roll(dice: Dice, saver: Saver) -> str:
    return lobby.save(repository.roll_draft(dice), saver)


def start(players: Sequence[tuple[str, str]], joker: str, saver: Saver, *, kind: str = GAME) -> str:
    """Each player is a name, which may be blank, and who plays: a bot, `PERSON` or `FRIEND`."""
    require_between(len(players), 1, MOST_PLAYERS, field="players", what="The number of players")
    seats = []
    for number, (name, who) in enumerate(players):
        require_choice(who, PEOPLE | (wording.BOTS if kind == GAME else {}), field=f"players.{number}.who")
        bot = who if who in wording.BOTS else ""
        seats.append(
            Seat(name.strip() or f"Player {number + 1}", saver.visitor if who == PERSON else None, bot)
        )
    title = f"{'Yahtzee' if kind == GAME else 'A scorepad'} for {len(seats)}"
    return live.start("yahtzee", kind, title, {"joker": joker}, seats, saver)


def act(game_id: str, visitor: int, version: int, action: Action) -> None:
    live.move("yahtzee", game_id, version, partial(dealer.act, visitor=visitor, action=action))


def replay(record: Record, step: int) -> Game:
    """The game after `step` entries of its log."""
    require_between(step, 0, len(record.log), field="step", what="The step")
    return repository.to_game(len(record.names), record.setup, record.log[:step])
