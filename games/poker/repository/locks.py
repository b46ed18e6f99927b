"""One change at a time to a visitor's hands, and to all that hangs on them."""

from games.lobby.models import Visitor


def lock_visitors(*visitors: int) -> None:
    """Keep everybody else from changing these visitors' hands, until the transaction ends."""
    list(
        Visitor.objects.select_for_update(no_key=True)
        .filter(pk__in=visitors)
        .order_by("pk")
        .values_list("pk")
    )
