import json
from typing import Any

from django.db import models


class OrderedJson(models.JSONField[Any, Any]):
    """JSON kept as text. PostgreSQL's own type sorts keys, and ours are often players in seat order."""

    def db_type(self, connection: Any) -> str:
        return "text"

    def get_db_prep_value(self, value: Any, connection: Any, prepared: bool = False) -> str:
        return json.dumps(value, separators=(",", ":"))
