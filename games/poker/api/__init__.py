from ninja import Router

from games.poker.api import deals, equity

router = Router()
for part in (deals, equity):
    router.add_router("", part.router)
