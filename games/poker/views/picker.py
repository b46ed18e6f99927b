"""The card picker, which several tools show."""

from games.kit.cards import DECK

PICKER_DECK = sorted(DECK, key=lambda card: (card.suit, card.rank), reverse=True)
"""The deck as `poker/deals/picker.html` and the heat maps lay it out: a suit to a row, from the ace down."""
