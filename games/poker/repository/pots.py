"""A settled hand from a real table as a saved game. Its log is what its page draws."""

from games.kit.money import write_amount
from games.kit.notation import write_cards
from games.lobby.records import Draft, Event, Result
from games.poker.engine.play import Cards
from games.poker.engine.settlement import Settlement

FORMAT_VERSION = 1


def to_draft(settled: Settlement, board: Cards, chip: int, button: int, decimals: int) -> Draft:
    stakes = settled.stakes
    players = [{**vars(stake), "cards": write_cards(stake.cards)} for stake in stakes]
    log = [Event("stakes", {"players": players, "cards": write_cards(board)})]
    log += [Event("return", {"seat": seat, "amount": chips}) for seat, chips in settled.returned.items()]
    for pot, paid, reason in zip(settled.pots, settled.awards, settled.reasons, strict=True):
        told = {"amount": pot.amount, "level": pot.level, "eligible": list(pot.eligible), "reason": reason}
        log.append(Event("pot", {**told, "awards": [*map(list, paid.items())]}))
    paid_out = {stake.name: chips for stake, chips in zip(stakes, settled.payouts, strict=True) if chips}
    text = ", ".join(f"{write_amount(chips, decimals)} to {name}" for name, chips in paid_out.items())
    winners = [
        stake.name for seat, stake in enumerate(stakes) if any(paid.get(seat) for paid in settled.awards)
    ]
    result = Result(
        text or "Nothing was put in", winners, preview={"hand": [], "board": write_cards(board), "best": []}
    )
    setup = {"chip": chip, "button": button % len(stakes), "decimals": decimals}
    names = [stake.name for stake in stakes]
    return Draft("poker", "pots", FORMAT_VERSION, f"Pots for {len(stakes)}", names, setup, log, result)
