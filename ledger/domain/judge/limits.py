from ledger.domain.limits import breaches, to_do  # moved

__all__ = ["breaches", "to_do"]
