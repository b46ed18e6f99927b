import json
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.yahtzee.engine import CATEGORIES, Position, perfect
from games.yahtzee.engine.scoring import JOKERS


class Command(BaseCommand):
    help = "Rebuild the table of how likely each final score of Yahtzee is under best play."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        with tqdm(total=len(JOKERS) * len(CATEGORIES), unit=" turns") as bar:
            table = {joker: perfect.distribution(Position(joker=joker), bar.update) for joker in JOKERS}
        rounded = {joker: [float(f"{chance:.9g}") for chance in each] for joker, each in table.items()}
        perfect.TABLE.write_text(json.dumps(rounded, separators=(",", ":")) + "\n")
