"""Splitting a range's text into its terms, and giving each its weight."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.kit.errors import InvalidInput
from games.kit.notation import plain_text
from games.kit.words import quote

LEAST_WEIGHT = 1e-6

CARD = "(?:10|[2-9tjqka])[cdhs♣♦♥♠♧♢♡♤❤]"
NUMBER = r"(?:[0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_OPENER = rf"\[{NUMBER}%?\]"
_TOKEN = re.compile(
    rf"(?P<opener>{_OPENER})|(?P<closer>\[/[0-9.%\s]*\])|(?P<group>{NUMBER}% ?\()"
    rf"|(?P<term>(?:top\s|{CARD}\s(?={CARD}(?!\w)))?[^\s,;、\[\](){{}}\"']+)"
    r"|(?P<left>\()|(?P<right>\))|(?P<comma>[,;、])",
    re.I,
)
_WEIGHT = re.compile(f"({NUMBER})(%?)")
# A number beside a bracket was meant as a weight, though alone it would be a top share or a hand.
_NUMBER_BEFORE_BRACKET = re.compile(rf"[0-9.%-]*[0-9%](?:\(|(?!{_OPENER}|\[/)\[|\{{)[^\s,;]*")
_NUMBER_AFTER_BRACKET = re.compile(rf"{NUMBER}%?")
_BRACKETED_NUMBER = re.compile(rf" ?[({{]\s?{NUMBER}%\s?[)}}]|[({{]{NUMBER}[)}}]")


class Token(NamedTuple):
    kind: str
    """The name of its group in `_TOKEN`."""
    text: str
    start: int
    end: int


def weighted_terms(text: str) -> Iterator[tuple[str, float]]:
    """Each term, without its weight, and that weight from 0 to 1."""
    tidy = _tidy(text)
    tokens = [Token(str(found.lastgroup), found[0], *found.span()) for found in _TOKEN.finditer(tidy)]
    for token, bracket, group in zip(tokens, _brackets(tokens), _groups(tokens), strict=True):
        if token.kind == "term":
            _require_no_stray_weight(token, tidy)
            yield _weighted(token.text, bracket, group)


def _tidy(text: str) -> str:
    """One space or new line between words, and none round the signs that join them."""
    text = re.sub("[–—−]", "-", plain_text(text))
    text = re.sub(r"\s+", lambda gap: "\n" if "\n" in gap[0] else " ", text)
    return re.sub(r"\s?([-:@])\s?|\s([+%])", r"\1\2", text)


def _weighted(text: str, bracket: float | None, group: float | None) -> tuple[str, float]:
    term, sign, number = re.split("([:@]|$)", text, maxsplit=1)
    if not term:
        raise _refusal(f"The weight {quote(text)} must follow a hand.")
    if group is not None:
        if sign or bracket is not None:
            raise _refusal(f"{quote(text)} has two weights, since it is in a weighted group.")
        return term, group
    if sign:
        return term, _weight(number, text, percent=sign == "@")
    return term, 1.0 if bracket is None else bracket


def _groups(tokens: Sequence[Token]) -> list[float | None]:
    """For each token, the weight of the `50%(…)` that it is in."""
    weights: list[float | None] = []
    group, weight, depth, terms = None, None, 0, 0
    for token in tokens:
        if token.kind == "group":
            if group:
                raise _refusal(f"{quote(token.text)} is inside another weighted group.")
            group, depth, terms = token, 1, 0
            weight = _weight(token.text.rstrip(" ("), token.text, percent=True)
        elif token.kind == "term":
            terms += 1
        elif token.kind == "left":
            depth += 1
        elif token.kind == "right":
            depth -= 1
            if group and not depth:
                if not terms:
                    raise _refusal(f"The group {quote(group.text + ')')} is empty.")
                group, weight = None, None
        weights.append(weight)
    if group:
        raise _refusal(f"The group {quote(group.text)} is never closed.")
    return weights


def _brackets(tokens: Sequence[Token]) -> list[float | None]:
    """For each token, the weight of the `[50]…[/50]` that it is in. One left open lasts until the next."""
    weights: list[float | None] = []
    opened, weight = None, None
    for at, token in enumerate(tokens):
        if token.kind == "opener":
            if opened is not None:
                _require_leading(tokens, opened)
            opened = at
            weight = _weight(token.text.strip("[]"), token.text, percent=True)
        elif token.kind == "closer":
            number = "".join(token.text.strip("[/]").split())
            if opened is None or (number and _weight(number, token.text, percent=True) != weight):
                raise _refusal(f"{quote(token.text)} closes a weight that is not open.")
            opened, weight = None, None
        weights.append(weight)
    if opened is not None:
        _require_leading(tokens, opened)
    return weights


def _require_leading(tokens: Sequence[Token], at: int) -> None:
    """A `[50]` that is never closed must stand before its hands. In `AA[50], KK` it does not."""
    opener, later = tokens[at], tokens[at + 1 : at + 2]
    trails = at > 0 and tokens[at - 1].kind in ("term", "right") and tokens[at - 1].end == opener.start
    if not later or later[0].kind not in ("term", "left") or (trails and later[0].start > opener.end):
        raise _refusal(f"{quote(opener.text)} is a weight, and must come before its hands.")


def _require_no_stray_weight(term: Token, text: str) -> None:
    """Refuse `50%[AK]`, `AK(50%)` and `(AK)50%`, which would read as more hands."""
    if found := _NUMBER_BEFORE_BRACKET.match(text, term.start):
        stray = found[0]
    elif found := _BRACKETED_NUMBER.match(text, term.end):
        stray = term.text + found[0]
    elif text[term.start - 1 : term.start] in (")", "}") and _NUMBER_AFTER_BRACKET.fullmatch(term.text):
        stray = text[term.start - 1 : term.end]
    else:
        return
    raise _refusal(f"{quote(stray)} could be a weight or more hands.")


def _weight(text: str, term: str, *, percent: bool) -> float:
    weight = -1.0
    if found := _WEIGHT.fullmatch(text):
        weight = float(f"{found[1]}e-2" if percent or found[2] else found[1])
    if not 0 <= weight <= 1:
        bounds = "from 0 to 100 per cent" if percent else "from 0 to 1, or from 0% to 100%"
        raise InvalidInput(f"The weight in {quote(term)} must be {bounds}.", code="invalid_weight")
    return weight and max(round(weight, 6), LEAST_WEIGHT)


def _refusal(cause: str) -> InvalidInput:
    message = f"{cause} Write weights as AA:0.5, AA@50, 50%(AA, KK) or [50]AA, KK[/50]."
    return InvalidInput(message, code="invalid_weight")
