"""Spots for tests and benchmarks. `PEER` has postflop-solver's values, at 0.02% (0.1% on the flop)."""

WIDE = [
    "TT-22,AJs-A2s,KJs-K2s,QJs-Q4s,JTs-J6s,T9s-T6s,96s+,85s+,74s+,64s+,53s+,43s,AJo-A5o,K9o+,Q9o+,J9o+,T9o,98o",
    "22+,A2s+,K5s+,Q8s+,J8s+,T8s+,97s+,86s+,76s,65s,54s,A7o+,KTo+,QTo+,JTo",
]
THREE_BET = [
    "TT+,99:0.5,ATs+,A5s-A4s,KTs+,QJs,JTs,76s:0.5,AQo+,KQo:0.5",
    "JJ-55,AQs-A9s,KTs+,QTs+,JTs,T9s,98s,87s:0.5,AQo,AJo:0.5,KQo:0.5",
]


def spot(ranges, board, pot, stack, raises="", **bets):
    sizes = {street: text.split() for street, text in bets.items()}
    return {
        "ranges": ranges,
        "board": board,
        "pot": pot,
        "stack": stack,
        "bets": sizes,
        "raises": raises.split(),
    }


NUTS_OR_NOTHING = spot(["AA,43s", "KK"], "2c7d9hJsQd", 100, 100, river="all-in")
WIDE_RIVER = spot(WIDE, "Ks8d5c2h9s", 120, 900, "3x", river="33% 75% all-in")
WIDE_TURN = spot(WIDE, "Ks8d5c2h", 100, 940, "3x", turn="50% 100%", river="50% 100%")
PAIRED_TURN = spot(THREE_BET, "Th7h7c3s", 320, 840, "50%", turn="50%", river="75% all-in")
THREE_BET_FLOP = spot(THREE_BET, "Qs9s4d", 200, 900, "3x", flop="33%", turn="66%", river="75%")
WIDE_FLOP = spot(WIDE, "Ks8d5c", 60, 970, "3x", flop="33%", turn="75%", river="75%")
SMALL_FLOP = spot(["AA,KQs,76s", "QQ,AJs"], "Qs9s4s", 100, 150, flop="50%", turn="50%", river="all-in")

PEER = [  # The first player's EV and equity.
    (WIDE_RIVER, 49.393, 0.44807),
    (WIDE_TURN, 35.117, 0.414594),
    (PAIRED_TURN, 195.707, 0.546142),
    (THREE_BET_FLOP, 132.852, 0.559265),
]
