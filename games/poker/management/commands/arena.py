import json
import shlex
import shutil
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor
from contextlib import nullcontext
from functools import partial
from itertools import combinations, count, permutations
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, require_between
from games.kit.jit import cores
from games.kit.notation import parse_number
from games.kit.words import quote
from games.poker.bots import bot_named
from games.poker.bots.arena import reports
from games.poker.bots.arena.entrants import Entrant
from games.poker.bots.arena.matches import Pairing, Rules
from games.poker.bots.arena.results import Result
from games.poker.bots.arena.running import play_all
from games.poker.bots.attacker import Attacker, local_best_response
from games.poker.bots.memory import OpenPlayer
from games.poker.bots.roster import BOTS, require_new_name
from games.poker.engine.variants import HOLDEM, game_name, variant_named

USUAL_LENGTH, FEWEST_MATCHES = 500, 10
Options = dict[str, Any]


class Command(BaseCommand):
    help = "Play one bot against a table of another on duplicate deals, and report big blinds per 100 hands."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("challenger", help=f"one of {', '.join(BOTS)}; a --program; or lbr, the local best response")
        add("field", nargs="+", help="the bot in every other seat; several are played one after another")
        add("--players", type=int, default=2, help="2 to 10 (default: 2)")
        add("--hands", default="10,000", help="against each opponent (default: 10,000)")
        add("--stack", type=int, default=100, help="in big blinds (default: 100)")
        add("--variant", default="holdem", help="holdem (the default), or omaha, which is pot-limit")
        add("--seed", help="repeats the deals")
        add("--jobs", type=int, default=cores(), help="processes (default: one for each core)")
        add(
            "--match-length",
            type=int,
            metavar="HANDS",
            help="how long a bot's memory lasts (default: up to 500)",
        )
        add("--program", action="append", default=[], metavar="NAME=COMMAND", help="a bot in any language")
        add(
            "--time-limit",
            type=float,
            default=1,
            metavar="SECONDS",
            help="a program's, to decide (default: 1)",
        )
        ways = parser.add_mutually_exclusive_group()
        ways.add_argument(
            "--round-robin", action="store_true", help="play all the named bots against each other"
        )
        ways.add_argument("--compare", metavar="BOT", help="another challenger, to play the same deals")
        add("--details", action="store_true", help="also by position, and by street")
        add("--json", action="store_true", help="print one object, with all the details")
        add("--phh", type=Path, metavar="FILE.phhs", help="write the hands there, as the challenger saw them")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            require_between(options["jobs"], 1, 1024, field="jobs", what="--jobs")
            pairs = _pairs(options)
            rules, matches = _rules(
                options, has_memory=any(each.new_player for pair in pairs for each in pair)
            )
            pairings = [Pairing(challenger, opponent, rules) for challenger, opponent in pairs]
        except InvalidInput as error:
            raise CommandError(error) from None
        if not options["json"]:
            game = "" if rules.variant is HOLDEM else f"{game_name(rules.variant, rules.variant.limit)}, "
            self.stdout.write(
                f"{game}{rules.players} players, {rules.big_blinds} big blinds each, seed {rules.seed}"
            )

        try:
            results = self._play(pairings, matches, options)
        except BrokenExecutor:
            raise CommandError("A bot ended the process that it ran in, or that ran out of memory.") from None
        comparisons = list(map(reports.Comparison, results[::2], results[1::2])) if options["compare"] else []
        if options["json"]:
            self.stdout.write(json.dumps(reports.as_json(results, comparisons)))
        for line in [] if options["json"] else [*map(str, comparisons), *_table(results, options)]:
            self.stdout.write(line)

    def _play(self, pairings: Sequence[Pairing], matches: int, options: Options) -> list[Result]:
        """Each result is told as it is finished."""
        results, numbers = list(map(Result, pairings)), count(1)
        hands = pairings[0].rules.length * pairings[0].rules.players
        try:
            file = options["phh"].open("w", encoding="utf-8") if options["phh"] else None
        except OSError as error:
            raise CommandError(f"{options['phh']} cannot be written: {error.strerror}.") from None
        progress = tqdm(
            total=hands * matches * len(results), leave=False, unit=" hands", disable=not options["verbosity"]
        )
        with file or nullcontext(), progress:
            for place, outcome in play_all(pairings, matches, options["jobs"]):
                results[place].add(outcome)
                progress.update(hands)
                if file:
                    file.writelines(f"[{next(numbers)}]\n{hand}\n" for hand in outcome.written)
                if results[place].matches == matches:
                    progress.clear()
                    self._tell(results[place], options)
        return results

    def _tell(self, result: Result, options: Options) -> None:
        if not options["json"]:
            for line in [reports.headline(result), *(reports.details(result) if options["details"] else ())]:
                self.stdout.write(line)
        for line in reports.faults(result):
            self.stderr.write(line)


def _table(results: Sequence[Result], options: Options) -> list[str]:
    return ["", *reports.cross_table(results)] if options["round_robin"] else []


def _rules(options: Options, *, has_memory: bool) -> tuple[Rules, int]:
    """Also the number of matches. With no memory at the table, every deal can be a match of its own."""
    players = require_between(options["players"], 2, 10, field="players", what="--players")
    hands = parse_number(options["hands"], field="hands", what="--hands")
    require_between(hands, 2 * players, 10**9, field="hands", what="--hands")
    deals, length = -(-hands // players), options["match_length"]
    if length is None:
        length = min(max(deals // FEWEST_MATCHES, 1), USUAL_LENGTH) if has_memory else 1
    require_between(length, 1, 10**6, field="match_length", what="--match-length")
    if deals <= length:
        message = f"An interval needs two matches. Make --hands at least {2 * length * players:,}."
        raise InvalidInput(message, field="hands")
    rules = Rules(
        players=players,
        seed=parse_seed(options["seed"]),
        length=length,
        big_blinds=require_between(options["stack"], 1, 100_000, field="stack", what="--stack"),
        variant=variant_named(options["variant"]),
        writes_hands=options["phh"] is not None,
    )
    return rules, -(-deals // length)


def _pairs(options: Options) -> list[tuple[Entrant, Entrant]]:
    """Each challenger and opponent. Two that are compared come together."""
    programs = _programs(options["program"], options["time_limit"])

    def named(name: str) -> Entrant:
        return programs.get(name) or Entrant.of(bot_named(name))

    if options["round_robin"]:
        everybody = list(map(named, dict.fromkeys([options["challenger"], *options["field"]])))
        if len(everybody) < 2:
            raise InvalidInput("A round robin needs two different bots.")
        # Heads-up, one's result is the other's turned round.
        return list(combinations(everybody, 2) if options["players"] == 2 else permutations(everybody, 2))
    return [
        (_attacker(opponent, options) if name == "lbr" else named(name), opponent)
        for opponent in map(named, options["field"])
        for name in filter(None, [options["challenger"], options["compare"]])
    ]


def _attacker(victim: Entrant, options: Options) -> Entrant:
    if variant_named(options["variant"]) is not HOLDEM:
        raise InvalidInput("lbr attacks only in Hold'em, where it can weigh every holding.", field="variant")
    require_between(options["players"], 2, 2, field="players", what="For lbr, --players")
    if isinstance(kind := victim.new_player, type) and issubclass(kind, OpenPlayer):
        return Entrant("lbr", new_player=partial(Attacker, kind))
    if victim.new_player:
        raise InvalidInput("lbr must know a bot's whole strategy, so it cannot attack one with a memory.")
    return Entrant("lbr", choose=partial(local_best_response, bot_named(victim.name).for_all))


def _programs(typed: Sequence[str], seconds: float) -> dict[str, Entrant]:
    if not 0 < seconds <= 3600:
        raise InvalidInput(f"--time-limit must be above 0, and at most 3,600 seconds, not {seconds:g}.")
    programs: dict[str, Entrant] = {}
    for each in typed:
        name, _, line = each.partition("=")
        if sys.platform == "win32":
            line = line.replace("\\", "\\\\")  # There it parts folders, and `shlex` takes it for an escape.
        try:
            command = shlex.split(line)
        except ValueError as error:
            raise InvalidInput(f"--program {quote(each)} cannot be read: {str(error).lower()}.") from None
        if not command:
            raise InvalidInput(
                f"--program takes a name and a command, as in 'mine=python3 bot.py', not {quote(each)}."
            )
        if not shutil.which(command[0]):
            raise InvalidInput(f"There is no program {quote(command[0])} that can be run.")
        require_new_name(name, taken=[*programs, "lbr"])
        programs[name] = Entrant.program(name, command, seconds)
    return programs
