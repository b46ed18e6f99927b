from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.highcard import forms, jobs, report, services, wording
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import game_seed
from games.kit.errors import InvalidInput, require_choice
from games.kit.notation import parse_number
from games.kit.spreadsheet import to_csv
from games.kit.words import quote

FIELDS = ["deck", "names", "strategies", *wording.OPTIONS, *forms.NUMBERS]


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
            setups = [_setup(options), *([_setup(_changed(options, versus))] if versus else [])]
            games = parse_number(options["games"], field="games", what="The number of games")
            work = services.simulation_input(setups, games, options["seed"])
            if csv:
                csv.open("a").close()  # Fail now, not after the run.
        except (InvalidInput, OSError) as error:
            raise CommandError(error) from None

        state = None
        with tqdm(
            total=games * len(setups), unit=" games", unit_scale=True, disable=not options["verbosity"]
        ) as bar:
            done = 0
            while done < games * len(setups):
                progress = jobs.simulation(work, state)
                bar.update(progress.done - done)
                state, done = progress.state, progress.done
        sides = jobs.read(work, state)
        self._print(sides, int(work["seed"]))
        if csv:
            csv.write_text(to_csv(report.sheet(sides)), encoding="utf-8-sig", newline="")

    def _print(self, sides: Sequence[report.Side], seed: int) -> None:
        write = self.stdout.write
        write(f"{sides[0][1].games:,} games, seed {seed}. Brackets hold 95% confidence intervals.")
        for number, (setup, totals) in enumerate(sides, 1):
            write(f"\nSetup {number}: {'; '.join(wording.summary(setup))}")
            write(
                f"  Longest game: {max(totals.lengths):,} rounds, seed {game_seed(seed, totals.longest_game)}"
            )
        for heading, rows in report.side_by_side(sides).items():
            write(f"\n{heading}")
            for name, measures in rows.items():
                cells = [
                    f"{m.value:>9}" + f" ({m.interval})" * bool(m.interval) if m else "" for m in measures
                ]
                write(f"  {name:<27}{''.join(cell.ljust(34) for cell in cells)}".rstrip())


def _changed(options: dict[str, Any], pairs: Sequence[str]) -> dict[str, Any]:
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
    return forms.read_setup(forms.with_preset(forms.as_query(fields), ""))
