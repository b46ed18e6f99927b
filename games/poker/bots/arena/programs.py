"""A bot that is another program. It reads a line of JSON for each decision, and writes one back.

Only the `arena` command makes one. It is never in the roster, so the site cannot start it.
"""

import json
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from weakref import WeakSet

from games.kit.notation import write_cards
from games.kit.words import quote
from games.poker.bots.memory import FinishedHand, Player
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import View

START_SECONDS = 10
"""Added to the time limit for the first decision after a start."""
LONGEST_ANSWER = 65_536
MOST_BREAKDOWNS = 3
"""In a row. After that it is not started again in this match, so that one that always hangs costs little."""
_STREETS = ("preflop", "flop", "turn", "river")
_programs: WeakSet["Program"] = WeakSet()


class ProgramFault(Exception):
    pass


class Program(Player):
    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._talker = ThreadPoolExecutor(1)
        self._breakdowns = 0
        self._names: Sequence[str] = ()
        self._finished: list[dict[str, Any]] = []
        _programs.add(self)

    def hand_started(self, names: Sequence[str], seat: int) -> None:
        self._names = names

    def hand_ended(self, hand: FinishedHand) -> None:
        self._finished.append(_write_hand(hand))

    def act(self, view: View) -> str | Mapping[str, float]:
        question, self._finished = _write_view(view, self._names) | {"finished": self._finished}, []
        line = self._ask(json.dumps(question).encode() + b"\n")
        try:
            action: str | Mapping[str, float] = json.loads(line)["action"]
        except (ValueError, KeyError, TypeError, RecursionError):
            self._stop()  # Its real answer may be the next line, which would be taken for a later one.
            text = line.decode(errors="replace").strip()
            raise ProgramFault(f'It wrote {quote(text)}, not a line such as {{"action": "fold"}}.') from None
        return action

    def match_ended(self) -> None:
        """The end of its input tells it to stop, and it has the time for one decision to do so."""
        if self._process and self._process.stdin:
            with suppress(OSError, subprocess.TimeoutExpired):
                self._process.stdin.close()
                self._process.wait(self._seconds)
        self._stop()
        self._talker.shutdown(wait=False)

    def _ask(self, question: bytes) -> bytes:
        if self._breakdowns >= MOST_BREAKDOWNS:
            raise ProgramFault(f"It broke down {MOST_BREAKDOWNS} times in a row, and is out of this match.")
        seconds = self._seconds if self._process else self._seconds + START_SECONDS
        try:
            self._process = self._process or subprocess.Popen(
                self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            line = self._talker.submit(_exchange, self._process, question).result(seconds)
            fault = "" if line else "It ended without an answer."
        except TimeoutError:
            fault = f"It gave no answer within {seconds:g} s."
        except BrokenPipeError:
            fault = "It ended without an answer."
        except OSError as error:
            fault = f"It could not be run: {error.strerror}."
        self._breakdowns = self._breakdowns + 1 if fault else 0
        if fault:
            self._stop()
            raise ProgramFault(fault)
        return line

    def kill(self) -> None:
        """With whatever it has started, since a script's child would keep the pipes open."""
        if process := self._process:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()

    def _stop(self) -> None:
        self.kill()
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Closes the pipes, and waits.
                pass


def kill_programs() -> None:
    """Each has a session of its own, so neither Ctrl+C nor the end of this process reaches one that hangs."""
    for program in list(_programs):
        program.kill()


def _exchange(process: "subprocess.Popen[bytes]", question: bytes) -> bytes:
    assert process.stdin
    assert process.stdout
    process.stdin.write(question)
    process.stdin.flush()
    return process.stdout.readline(LONGEST_ANSWER)


def _write_view(view: View, names: Sequence[str]) -> dict[str, Any]:
    betting = view.betting
    return {
        "variant": view.variant.name,
        "names": list(names),
        "seat": view.seat,
        "cards": write_cards(view.cards),
        "board": write_cards(view.board),
        "big_blind": betting.big_blind,
        "pot": betting.pot,
        "stacks": list(betting.stacks),
        "bets": list(betting.bets),
        "actions": _write_turns(betting),
        "legal": betting.legal_actions()._asdict(),
    }


def _write_hand(hand: FinishedHand) -> dict[str, Any]:
    return {
        "names": list(hand.names),
        "seat": hand.seat,
        "cards": [write_cards(hand.cards.get(seat, ())) or None for seat in range(len(hand.names))],
        "board": write_cards(hand.board),
        "actions": _write_turns(hand.betting),
        "nets": list(hand.nets),
    }


def _write_turns(betting: Betting) -> list[dict[str, Any]]:
    return [
        {"street": _STREETS[turn.street], "seat": turn.seat, "action": str(turn.action)}
        for turn in betting.turns
    ]
