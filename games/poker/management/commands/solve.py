import json
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from pydantic import ValidationError

from games.kit.errors import InvalidInput
from games.kit.jit import cores
from games.poker.api.schemas.solver import SolveIn
from games.poker.api.solver import write_solve
from games.poker.services.solver import solving
from games.poker.solver import solution
from games.poker.solver.estimate import write_bytes
from games.poker.solver.lines import check_line
from games.poker.solver.solver import Solver


class Command(BaseCommand):
    help = (
        "Solve a heads-up spot after the flop, and print the answer as JSON. Progress goes to standard error."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", metavar="FILE.json", help="a request as for poker/solve; - for standard input"
        )
        parser.add_argument(
            "--threads",
            type=int,
            default=min(cores(), solution.MOST_THREADS),
            help="default: one for each core",
        )

    def handle(self, *args: Any, file: str, threads: int, verbosity: int, **options: Any) -> None:
        def tell(news: str) -> None:
            if verbosity:
                self.stderr.write(news, str)

        try:
            request = _read(file)
            question = request.question()
            check_line(question.spot, request.line)
            size = solution.size_on_this_machine(question.spot, threads)
        except InvalidInput as error:
            raise CommandError(error) from None
        tell(f"{write_bytes(size.memory)}, and {solving.write_time(size.seconds(question.target, threads))}.")
        solving.warm_up()
        began = time.perf_counter()
        solver = solution.run(
            Solver(question.spot, threads),
            question.target,
            on_check=lambda done, found: tell(f"Iteration {done:,}: {found:.3g}% of the pot"),
        )
        solved = solution.solution_of(solver)
        seconds = time.perf_counter() - began
        self.stdout.write(write_solve(solved, solved.at(request.line), seconds).model_dump_json())


def _read(file: str) -> SolveIn:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return SolveIn.model_validate(json.loads(data))
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        first = error.errors()[0]
        if isinstance(cause := first.get("ctx", {}).get("error"), InvalidInput):
            raise cause from None
        raise CommandError(f"{'.'.join(map(str, first['loc'])) or file}: {first['msg']}.") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{file} is not JSON: {error}.") from None
