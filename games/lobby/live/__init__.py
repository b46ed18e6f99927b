"""Games in play: seats, invitations, moves and steps that fall due. docs/architecture.md has the rules."""
