"""What happens in a tournament, in words."""

from games.kit.words import counted, does, listed, ordinal
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament import news
from games.poker.engine.tournament.news import Announcement
from games.poker.engine.tournament.state import Stage
from games.poker.engine.tournament.view import TournamentView

_ANNOUNCEMENTS = {
    Announcement.PAUSED: "The host pauses the tournament",
    Announcement.RESUMED: "Play goes on",
    Announcement.ABANDONED: "The tournament is paused, since its last level has run for hours",
    Announcement.HAND_FOR_HAND: "On the bubble: play is hand for hand",
    Announcement.STRUCTURE_CHANGED: "The host changes the structure",
    Announcement.SEATS_DRAWN: "The seats are drawn",
    Announcement.ENDED_EARLY: "The host ends the tournament",
}


def tournament_note(event: news.News) -> str:
    match event:
        case news.Registered():
            return does(event.name, "register")
        case news.Withdrew():
            return f"{does(event.name, 'leave')} the tournament"
        case news.Rebought():
            return does(event.name, "rebuy")
        case news.KnockedOut(place=int(place)):
            return f"{does(event.name, 'finish')} in {ordinal(place)} place"
        case news.KnockedOut():
            return f"{does(event.name, 'be')} knocked out"
        case news.Moved():
            return f"{does(event.name, 'go')} to table {event.table}, seat {event.seat + 1}"
        case news.TableBroken():
            return f"Table {event.table} breaks"
        case news.LevelBegan():
            return f"Level {event.number}: {write_blinds(event.blinds)}" if event.blinds else "A break begins"
        case Announcement():
            return _ANNOUNCEMENTS[event]


def write_blinds(blinds: Blinds) -> str:
    """`100/200`, or `100/200, ante 25`."""
    ante = f", ante {blinds.ante:,}" if blinds.ante else ""
    big_blind_ante = f", big-blind ante {blinds.big_blind_ante:,}" if blinds.big_blind_ante else ""
    return f"{blinds.small_blind:,}/{blinds.big_blind:,}{ante}{big_blind_ante}"


def winners(view: TournamentView) -> list[str]:
    return [player.name for player in view.players if player.place == 1]


def summary(view: TournamentView) -> str:
    """One line, for a list."""
    size = len(view.players)
    if view.stage is Stage.REGISTERING:
        return f"Not started: {counted(size, 'player')}"
    if view.stage is not Stage.FINISHED:
        return f"{'Paused: ' if view.stage is Stage.PAUSED else ''}{view.players_left} of {size} left"
    first, *others = winners(view)
    if not others:
        return f"{does(first, 'win')}, of {size} players"
    sharers = listed([first, *others]) if len(others) < 4 else len(others) + 1
    return f"{sharers} share first place, of {size} players"
