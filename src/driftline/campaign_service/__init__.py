"""Campaigns in the store: their transactions, receipts, scenes and links, and what each role may see."""

from driftline.campaign_service.service import PAGE, CampaignService, CampaignView

__all__ = ["PAGE", "CampaignService", "CampaignView"]
