"""Long work, done in short chunks by a worker. docs/architecture.md has the rules."""
