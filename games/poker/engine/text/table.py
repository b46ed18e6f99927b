"""What happens at a table between the bets, and its rules, in words."""

from games.kit.money import write_amount
from games.kit.words import counted, does, ordinal
from games.poker.engine.table import moves
from games.poker.engine.table.config import TableConfig
from games.poker.engine.variants import game_name


def table_note(news: moves.TableNews, decimals: int = 0) -> str:
    match news:
        case moves.SatDown():
            return f"{does(news.name, 'sit')} down"
        case moves.Left():
            return f"{does(news.name, 'leave')} the table"
        case moves.MovedAway():
            return f"{does(news.name, 'move')} to another table"
        case moves.TimedOut():
            return f"{does(news.name, 'run')} out of time"
        case moves.TimeBankStarted():
            return f"{does(news.name, 'use')} the time bank"
        case moves.RulesChanged():
            return f"New rules: {'; '.join(house_rules(news.config))}"
        case moves.BombPotCalled(amount=0):
            return "The host calls the bomb pot off"
        case moves.BombPotCalled():
            return f"The next hand is a bomb pot, at {write_amount(news.amount, decimals)} each"
        case moves.RunDecided():
            return "They run it twice" if news.twice else "They run it once"
        case moves.KnockedOut():
            return f"{does(news.name, 'finish')} in {ordinal(news.place)} place"
        case moves.Rebought():
            return f"{_buys(news)} {write_amount(news.amount, decimals)}"
        case moves.CalledOff() if news.hand_number is None:
            return "The table was paused through a fault on our side. All the chips are safe."
        case moves.CalledOff():
            called_off = f"Hand {news.hand_number:,} was called off through a fault on our side."
            return f"{called_off} Everybody has their chips back."


def house_rules(config: TableConfig) -> list[str]:
    """The game and the stakes, and then each rule that is in force."""
    games = [game_name(variant, config.limit_of(variant)) for variant in config.variants]
    game = games[0] if len(games) == 1 else f"{' and '.join(games)}, an orbit of each"
    write, (least, most) = config.write, config.buy_ins
    bomb_pots = (
        f"a bomb pot of {write(config.bomb_pot_amount)} every {counted(config.bomb_pot_every, 'hand')}"
    )
    rules = {
        f"blinds {write(config.small_blind)}/{write(config.big_blind)}": True,
        f"ante {write(config.ante)}": config.ante,
        f"big-blind ante {write(config.big_blind_ante)}": config.big_blind_ante,
        f"buy-in {write(least)}": least == most,
        f"buy-in {write(least)} to {write(most)}": least < most,
        f"{config.clock:,} seconds a move": config.clock,
        f"a time bank of {config.time_bank} seconds": config.time_bank,
        "straddles": config.straddle,
        "running it twice": config.run_it_twice,
        bomb_pots: config.bomb_pot_every,
        f"bomb pots of {write(config.bomb_pot)} when called": config.bomb_pot and not config.bomb_pot_every,
        "two boards in a bomb pot": config.bomb_pot_boards == 2,
        "rabbit hunting": config.rabbit_hunting,
    }
    return [game, *(rule for rule, holds in rules.items() if holds)]


def _buys(news: moves.Rebought) -> str:
    if news.is_first:
        return f"{does(news.name, 'buy')} in for"
    return f"{does(news.name, 'rebuy')} for" if news.is_bot else does(news.name, "add")
