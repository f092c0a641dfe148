"""What every interface calls, and Python programs too.

with Ledger.open("campaign.ledger") as ledger:
    ledger.do("raise Mira lore")
    print(ledger.sheet("Mira").values["lore"])
"""

from ledger.service.author import Author
from ledger.service.ledger import Ledger

__all__ = ["Author", "Ledger"]
