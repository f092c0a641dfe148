from ledger.domain.keys import *  # noqa: F403
