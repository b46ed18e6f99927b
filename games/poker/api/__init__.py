from ninja import Router

from games.poker.api import deals, equity, tables

router = Router()
for part in (deals, equity, tables):
    router.add_router("", part.router)
