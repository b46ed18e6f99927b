"""The statistics of a player's play, and the things that they can be found to have done."""

from typing import NamedTuple

from games.poker.analysis.flags import Flag


class Deed(NamedTuple):
    """Something that a player did or met in a hand. A search can ask for it."""

    label: str
    flags: int


DEEDS = {
    "had_a_decision": Deed("Had a decision before the flop", Flag.HAD_A_DECISION),
    "put_chips_in": Deed("Put chips in by choice", Flag.PUT_CHIPS_IN),
    "raised": Deed("Raised before the flop", Flag.RAISED),
    "could_steal": Deed("Could steal", Flag.COULD_STEAL),
    "stole": Deed("Tried to steal", Flag.STEAL),
    "faced_steal": Deed("Faced a steal", Flag.FACED_STEAL),
    "folded_to_steal": Deed("Folded to a steal", Flag.FOLDED_TO_STEAL),
    "could_three_bet": Deed("Could 3-bet", Flag.COULD_THREE_BET),
    "three_bet": Deed("Made a 3-bet", Flag.THREE_BET),
    "faced_three_bet": Deed("Raised, and faced a 3-bet", Flag.FACED_THREE_BET),
    "folded_to_three_bet": Deed("Folded to a 3-bet", Flag.FOLDED_TO_THREE_BET),
    "could_four_bet": Deed("Could 4-bet", Flag.COULD_FOUR_BET),
    "four_bet": Deed("Made a 4-bet", Flag.FOUR_BET),
    "saw_flop": Deed("Saw the flop", Flag.SAW_FLOP),
    "could_c_bet": Deed("Could c-bet", Flag.COULD_C_BET),
    "c_bet": Deed("Made a c-bet", Flag.C_BET),
    "faced_c_bet": Deed("Faced a c-bet", Flag.FACED_C_BET),
    "folded_to_c_bet": Deed("Folded to a c-bet", Flag.FOLDED_TO_C_BET),
    "could_c_bet_turn": Deed("Could c-bet the turn", Flag.COULD_C_BET_TURN),
    "c_bet_turn": Deed("C-bet the turn", Flag.C_BET_TURN),
    "could_check_raise": Deed("Could check-raise", Flag.COULD_CHECK_RAISE),
    "check_raised": Deed("Check-raised", Flag.CHECK_RAISE),
    "bet_after_flop": Deed("Bet or raised after the flop", Flag.BET_AFTER_FLOP),
    "all_in": Deed("Was in an all-in", Flag.ALL_IN),
    "showdown": Deed("Went to showdown", Flag.SHOWDOWN),
    "no_showdown": Deed("Did not go to showdown", Flag.NO_SHOWDOWN),
    "won_after_flop": Deed("Saw the flop, and won", Flag.SAW_FLOP | Flag.RESULT_KNOWN | Flag.WON),
    "won_showdown": Deed("Won at showdown", Flag.SHOWDOWN | Flag.RESULT_KNOWN | Flag.WON),
    "paid_rake": Deed("Paid rake", Flag.PAID_RAKE),
}
"""By their names in a page's address."""


class Measure(NamedTuple):
    """A statistic: of the hands with the deed `among`, the share that have the deed `doing`."""

    name: str
    definition: str
    among: str
    doing: str
    is_headline: bool = False
    """Whether a short table shows it."""

    @property
    def among_flags(self) -> int:
        """A hand whose result is not known is no chance to win."""
        return DEEDS[self.among].flags | DEEDS[self.doing].flags & Flag.RESULT_KNOWN


AGGRESSION = Measure(
    "Aggression",
    "After the flop: bets and raises for each call. The sample counts all three.",
    among="saw_flop",
    doing="bet_after_flop",
)
MEASURES = [
    Measure(
        "VPIP",
        "Put chips in by choice before the flop, of the hands with a decision there.",
        among="had_a_decision",
        doing="put_chips_in",
        is_headline=True,
    ),
    Measure(
        "PFR",
        "Raised before the flop, of the hands with a decision there.",
        among="had_a_decision",
        doing="raised",
        is_headline=True,
    ),
    Measure(
        "3-bet",
        "Raised again, of the hands with just one raise to face before the flop, and chips to raise it.",
        among="could_three_bet",
        doing="three_bet",
        is_headline=True,
    ),
    Measure(
        "Fold to 3-bet",
        "Folded, of the hands in which their own first raise was raised once.",
        among="faced_three_bet",
        doing="folded_to_three_bet",
    ),
    Measure(
        "4-bet",
        "Raised again, of the hands with just two raises to face before the flop, and chips to raise them.",
        among="could_four_bet",
        doing="four_bet",
    ),
    Measure(
        "Steal",
        "Raised from the cutoff, the button or the small blind, when nobody had entered the pot.",
        among="could_steal",
        doing="stole",
    ),
    Measure(
        "Fold to steal",
        "Folded a blind, of the hands with a steal to face that nobody had called or raised.",
        among="faced_steal",
        doing="folded_to_steal",
    ),
    Measure(
        "C-bet",
        "Continuation bet: bet the flop as the last raiser before it, when nobody had bet first.",
        among="could_c_bet",
        doing="c_bet",
    ),
    Measure(
        "Fold to c-bet",
        "Folded, of the flops with a c-bet to face that nobody had raised.",
        among="faced_c_bet",
        doing="folded_to_c_bet",
    ),
    Measure(
        "Turn c-bet",
        "Bet the turn after a c-bet that was only called, when nobody had bet first.",
        among="could_c_bet_turn",
        doing="c_bet_turn",
    ),
    Measure(
        "Check-raise",
        "Raised after checking, of the hands in which they checked and then could raise a bet.",
        among="could_check_raise",
        doing="check_raised",
    ),
    AGGRESSION,
    Measure(
        "Won after flop",
        "Won when seeing the flop: won some of the pot, of the flops seen whose result is known.",
        among="saw_flop",
        doing="won_after_flop",
    ),
    Measure(
        "Went to showdown",
        "Reached a showdown, of the hands that saw the flop.",
        among="saw_flop",
        doing="showdown",
    ),
    Measure(
        "Won at showdown",
        "Won some of the pot, of the showdowns whose result is known.",
        among="showdown",
        doing="won_showdown",
    ),
]
HEADLINES = [measure for measure in MEASURES if measure.is_headline]
