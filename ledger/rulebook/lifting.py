"""A stored pack of language 1, said in language 2, so that it gives the sheets that it always gave.

Prices and caps follow today's rules, since the entries hold what was paid.
"""

import re

from ledger.rulebook.schema import Pack
from ledger.text import slug

# These are sought in the pack's JSON, where a quote or a line break inside a formula has a backslash before it.
_GAP = r"(?:\s|\\[nrt])*"
_NAME = r"""(?:\w+|'[\w-]+'|\\"[\w-]+\\")"""
_ROLLED = re.compile(rf"(?i)\b(rolled{_GAP}\({_GAP}{_NAME}){_GAP},?{_GAP}\)")
_COUNTED = re.compile(rf"(?i)\b((?:count|has){_GAP}\({_GAP}({_NAME})){_GAP},(?:[^()]|\([^()]*\))*\)")


def lifted(pack: Pack) -> Pack:
    if pack.language != 1:
        return pack

    def untagged(call: re.Match[str]) -> str:
        """Counting a family of traits took no notice of a tag."""
        return f"{call[1]})" if slug(call[2]) in pack.traits else call[0]

    stored = pack.model_dump_json(exclude_defaults=True)
    said = _ROLLED.sub(r"\1, 'all')", _COUNTED.sub(untagged, stored))  # `rolled` summed every repeat
    pack = pack if said == stored else Pack.model_validate_json(said)
    # A gauge was stored with a start of 0, and started full.
    pools = {
        key: pool if pool.max is None and pool.start else pool.model_copy(update={"start": None})
        for key, pool in pack.pools.items()
    }
    return pack.model_copy(update={"language": 2, "pools": pools})
