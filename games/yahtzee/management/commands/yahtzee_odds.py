import json
from typing import Any

from django.core.management import BaseCommand
from tqdm import tqdm

from games.yahtzee.engine import perfect
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.variants import ALL_RULES


class Command(BaseCommand):
    help = "Rebuild the table of how likely each final score of Yahtzee and Yatzy is under best play."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        table = {}
        with tqdm(total=sum(len(rules.variant.boxes) for rules in ALL_RULES), unit=" turns") as bar:
            for rules in ALL_RULES:
                chances = perfect.distribution(Scorecard(rules).position, bar.update)
                table[rules.name] = [float(f"{chance:.9g}") for chance in chances]
        perfect.TABLE.write_text(json.dumps(table, separators=(",", ":")) + "\n")
