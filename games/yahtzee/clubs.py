"""How Yahtzee and Yatzy count in a club's standings."""

from games.lobby.clubs.parts import ClubParts, Leaderboard, Outcome, Played, Scoring, Start
from games.lobby.live.records import LiveGame
from games.yahtzee.engine.review import luck_of
from games.yahtzee.engine.variants import VARIANTS
from games.yahtzee.records import GAME
from games.yahtzee.repository.codecs.games import read_state

LEADERBOARDS = {
    name: Leaderboard(
        key=name,
        label=variant.label,
        title=variant.label,
        scoring=Scoring.SCORE,
        luck="Luck is in points: how much better or worse than average the dice fell, if rolled here.",
    )
    for name, variant in VARIANTS.items()
}


def outcome(live: LiveGame) -> Outcome:
    """A card that a bot has finished does not count, and nor does one that was given up."""
    game = read_state(live).game
    people = [
        Played(
            live.seats[seat].name,
            score=game.cards[seat].total,
            luck=round(100 * luck_of(game, seat)) if live.kind == GAME else None,
            key=str(seat),
            visitor=_own_visitor(live, seat),
            may_share_device=True,
        )
        for seat in game.playing
        if not live.seats[seat].bot
    ]
    return Outcome(LEADERBOARDS[game.rules.variant.name], people, had_bots=len(people) < len(game.playing))


def _own_visitor(live: LiveGame, seat: int) -> int | None:
    """None for a device with several seats, and for the host's, which may only be keeping the score."""
    visitor = live.seats[seat].visitor
    is_alone = len(live.seats_of(visitor)) == 1
    return visitor if is_alone and (live.kind == GAME or visitor != live.host) else None


PARTS = ClubParts(
    leaderboards=list(LEADERBOARDS.values()),
    starts=[Start("Yahtzee or Yatzy", "yahtzee:setup", "die"), Start("Scorepad", "yahtzee:scorepad", "pad")],
    outcome=outcome,
)
