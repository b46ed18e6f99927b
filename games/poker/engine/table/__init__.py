"""A table from hand to hand. `rules.Table` offers `legal_actions` and `apply`, and `view.view` shows it."""
