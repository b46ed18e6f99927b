from ninja import Router

from games.poker.api import deals, equity, histories, tables

router = Router()
for part in (deals, equity, histories, tables):
    router.add_router("", part.router)
