"""Who may do what at a shared table. A token gives a member access to one shared campaign."""

from ledger.access.directory import CampaignDirectory
from ledger.access.member_access import Answer, MemberAccess
from ledger.access.shared_campaign import SharedCampaign

__all__ = ["Answer", "CampaignDirectory", "MemberAccess", "SharedCampaign"]
