import multiprocessing
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, require_between
from games.kit.jit import cores
from games.kit.notation import parse_number
from games.poker.bots import bot_named
from games.poker.bots.arena import Match, Player, per_hundred
from games.poker.bots.attacker import local_best_response
from games.poker.bots.roster import BOTS
from games.poker.engine.variants import HOLDEM, Variant, game_name, variant_named

_match: Match


class Command(BaseCommand):
    help = "Play one bot against a table of another on duplicate deals, and report big blinds per 100 hands."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("challenger", help=f"one of {', '.join(BOTS)}; or lbr, the local best response")
        parser.add_argument(
            "field", nargs="+", help="the bot in every other seat; several make several matches"
        )
        parser.add_argument("--players", type=int, default=2, help="2 to 10 (default: 2)")
        parser.add_argument("--hands", default="10,000", help="default: 10,000")
        parser.add_argument("--stack", type=int, default=100, help="in big blinds (default: 100)")
        parser.add_argument(
            "--variant", default="holdem", help="holdem (the default), or omaha, which is pot-limit"
        )
        parser.add_argument("--seed", help="repeats a match")
        parser.add_argument(
            "--jobs", type=int, default=cores(), help="processes (default: one for each core)"
        )

    def handle(self, *args: Any, challenger: str, field: list[str], players: int, **options: Any) -> None:
        try:
            seed = parse_seed(options["seed"])
            variant = variant_named(options["variant"])
            hands = parse_number(options["hands"], field="hands", what="--hands")
            require_between(players, 2, 10, field="players", what="--players")
            require_between(hands, 2 * players, 10**9, field="hands", what="--hands")
            require_between(options["jobs"], 1, 1024, field="jobs", what="--jobs")
            stack = require_between(options["stack"], 1, 100_000, field="stack", what="--stack")
            matches = [
                Match(
                    challenger=_challenger(challenger, name, players, variant),
                    field=bot_named(name),
                    players=players,
                    seed=seed,
                    big_blinds=stack,
                    variant=variant,
                )
                for name in field
            ]
            game = "" if variant is HOLDEM else f"{game_name(variant, variant.limit)}, "
            self.stdout.write(f"{game}{players} players, {stack} big blinds each, seed {seed}")
            for name, match in zip(field, matches, strict=True):
                deals = -(-hands // players)
                played = _play(match, deals, options["jobs"])
                is_quiet = not options["verbosity"]
                with_progress = tqdm(
                    played, desc=name, total=deals, leave=False, unit=" deals", disable=is_quiet
                )
                result = per_hundred(list(with_progress))
                self.stdout.write(
                    f"{challenger} against {name}: {result.value:+.1f} ± {result.margin:.1f} "
                    f"big blinds per 100 hands (95% interval, {deals * players:,} hands)"
                )
        except InvalidInput as error:
            raise CommandError(error) from None


def _challenger(name: str, field: str, players: int, variant: Variant) -> Player:
    if name != "lbr":
        return bot_named(name)
    if variant is not HOLDEM:
        raise InvalidInput("lbr attacks only in Hold'em, where it can weigh every holding.", field="variant")
    require_between(players, 2, 2, field="players", what="For lbr, --players")
    return partial(local_best_response, bot_named(field))


def _play(match: Match, deals: int, jobs: int) -> Iterator[float]:
    """Each deal's result. Bots are closures, so only forked processes can share the work."""
    global _match
    _match = match
    yield _play_deal(0)  # Loads the kernels once, for all.
    if jobs == 1 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(_play_deal, range(1, deals))
        return
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        yield from pool.imap(_play_deal, range(1, deals), chunksize=8)


def _play_deal(number: int) -> float:
    return _match.play_deal(number)
