"""Until its last user moves."""

from ledger.views.form import Field as Blank

__all__ = ["Blank"]
