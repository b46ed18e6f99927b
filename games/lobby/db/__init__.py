"""What the repositories need of SQLite and PostgreSQL."""
