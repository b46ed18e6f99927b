"""Poker's API routes, a module for each feature."""

from ninja import Router

from games.poker.api import deals, equity, imports, pots, solver, tables, tournaments

router = Router()
for feature in (deals, equity, imports, pots, solver, tables, tournaments):
    router.add_router("", feature.router)
