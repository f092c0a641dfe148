"""Matching holdings to demands. A greedy fill would waste a particular one on "any"."""


def unmatched(demands: list[set[str]], offers: list[set[str]]) -> int:
    """How many demands stay unmet when each offer meets one. An empty demand takes anything."""
    taken: dict[int, int] = {}  # offer → demand

    def place(demand: int, tried: set[int]) -> bool:
        for offer, tags in enumerate(offers):
            if offer not in tried and (not demands[demand] or demands[demand] & tags):
                tried.add(offer)
                if offer not in taken or place(taken[offer], tried):
                    taken[offer] = demand
                    return True
        return False

    return sum(not place(demand, set()) for demand in range(len(demands)))
