from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.highcard import jobs, report, services, wording
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import game_seed
from games.highcard.forms.presets import as_query, with_preset
from games.highcard.forms.setups import NUMBERS, SetupForm
from games.highcard.records import Simulation
from games.kit.errors import InvalidInput, require_choice
from games.kit.notation import parse_number
from games.kit.spreadsheet import to_csv
from games.kit.words import quote

FIELDS = ["deck", "names", "strategies", *wording.OPTIONS, *NUMBERS]


class Command(BaseCommand):
    help = "Play a setup of High Card or War many times, and report who wins and how long it takes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", default="100,000", help="default: 100,000")
        parser.add_argument("--seed", help="repeats a run")
        parser.add_argument("--preset", choices=["highcard", "war"], default="")
        parser.add_argument("--deck", help='such as "5 2 1 8", 1-52 (the default) or standard')
        parser.add_argument("--names", help="with commas between (default: A,B)")
        parser.add_argument("--strategies", help=f"one for each player, of {', '.join(wording.BOTS)}")
        for name, option in wording.OPTIONS.items():
            parser.add_argument(f"--{name.replace('_', '-')}", choices=[*filter(None, option.choices)])
        parser.add_argument("--face-down")
        parser.add_argument("--max-rounds")
        parser.add_argument(
            "--versus", nargs="+", metavar="OPTION=VALUE", help="compare with a setup that differs in these"
        )
        parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the totals here")

    def handle(self, *args: Any, versus: list[str] | None, csv: Path | None, **options: Any) -> None:
        try:
            setups = [_setup(options)]
            if versus:
                setups.append(_setup(_changed(options, versus)))
            games = parse_number(options["games"], field="games", what="The number of games")
            run = services.new_simulation(setups, games, options["seed"])
            if csv:
                csv.open("a").close()  # Fail now, not after the run.
        except (InvalidInput, OSError) as error:
            raise CommandError(error) from None

        with tqdm(total=run.total, unit=" games", unit_scale=True, disable=not options["verbosity"]) as bar:
            while run.done < run.total:
                before = run.done
                jobs.play_chunk(run)
                bar.update(run.done - before)
        self._print(run)
        if csv:
            csv.write_text(to_csv(report.sheet(run.sides)), encoding="utf-8-sig", newline="")

    def _print(self, run: Simulation) -> None:
        write = self.stdout.write
        write(f"{run.played:,} games, seed {run.seed}. Brackets hold 95% confidence intervals.")
        for number, (setup, totals) in enumerate(run.sides, 1):
            write(f"\nSetup {number}: {'; '.join(wording.summary(setup))}")
            longest_seed = game_seed(run.seed, totals.longest_game)
            write(f"  Longest game: {max(totals.lengths):,} rounds, seed {longest_seed}")
        for heading, rows in report.side_by_side(run.sides).items():
            write(f"\n{heading}")
            for name, measures in rows.items():
                cells = "".join(_cell(measure).ljust(34) for measure in measures)
                write(f"  {name:<27}{cells}".rstrip())


def _cell(measure: report.Measure | None) -> str:
    if measure is None:
        return ""
    if not measure.interval:
        return f"{measure.value:>9}"
    return f"{measure.value:>9} ({measure.interval})"


def _changed(options: dict[str, Any], pairs: Sequence[str]) -> dict[str, Any]:
    """The second setup's options: the first's, with each OPTION=VALUE of --versus."""
    changes: dict[str, Any] = {}
    for name, _, value in (pair.partition("=") for pair in pairs):
        if not value:
            raise InvalidInput(f"--versus takes OPTION=VALUE, not {quote(name)}.")
        changes[require_choice(name.replace("-", "_"), FIELDS, field="versus", what="option")] = value
    # The first setup's details are not inherited where they would have no effect.
    for detail, option in (("face_down", "ties"), ("pickup", "winnings")):
        if option in changes:
            changes.setdefault(detail, None)
    return options | changes


def _setup(options: dict[str, Any]) -> Setup:
    fields = {name: options[name] for name in [*FIELDS, "preset"] if options[name] is not None}
    fields["name"] = fields["names"].split(",") if "names" in fields else []
    fields["who"] = fields.get("strategies", "").replace(",", " ").split()
    if fields["name"] and fields["who"] and len(fields["name"]) != len(fields["who"]):
        raise InvalidInput(f"Give one strategy for each of the {len(fields['name'])} names.")
    return SetupForm(with_preset(as_query(fields))).setup()
