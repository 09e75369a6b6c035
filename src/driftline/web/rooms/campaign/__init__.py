"""Campaigns: the referee's table and each player's, and their place in the lobby."""

from driftline.campaign.saving import KIND, roles_of
from driftline.campaign_service import PAGE
from driftline.web.room import DocumentKind, Offer, Room
from driftline.web.rooms.campaign import business, forms, links, page, routes, stars

ROOM = Room(
    routes=(*routes.ROUTES, *links.ROUTES, *page.ROUTES, *forms.ROUTES, *business.ROUTES, *stars.ROUTES),
    offer=Offer(page.offer, styles=("campaign/offer.css",), scripts=("campaign/offer.js",), place=10),
    document=DocumentKind(KIND, roles_of, PAGE),
    on_over=lambda site, game_id: site.campaigns.scene_ended(game_id),
)
