from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from django.core.management import BaseCommand
from tqdm import tqdm

from games.kit.jit import cores
from games.poker.equity import exact, preflop
from games.poker.equity.combos import MASKS, MEMBERS


class Command(BaseCommand):
    help = "Rebuild the table of every heads-up match-up before the flop."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        def row(members: np.ndarray) -> list[int]:
            return [exact.boards_won(members[0], rival) for rival in range(len(MASKS))]

        with ThreadPoolExecutor(cores()) as pool:
            rows = list(tqdm(pool.map(row, MEMBERS), total=len(MEMBERS), unit=" hands"))
        np.savez_compressed(preflop.TABLE, wins=np.array(rows, np.int32))
