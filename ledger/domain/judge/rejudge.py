from ledger.domain.judgment import objection, reason  # moved

__all__ = ["objection", "reason"]
