import subprocess
import sys

# A connection's lock is left held, as it is when Python stops the library's timer while that is closing it.
PROGRAM = """
import gc, sys
from ledger.service import Ledger
from ledger.store import sqlite_pool

sqlite_pool.LIFETIME = 600
ledger = Ledger.open(sys.argv[1])
print(ledger.about().name)
[pool] = [one for one in gc.get_objects() if type(one) is sqlite_pool.FilePool]
pool._pool[0]._close_lock.acquire()
"""


def test_a_program_that_leaves_its_ledger_open_still_exits(cli):
    cli("init Trial --rules freeform")
    said = subprocess.check_output([sys.executable, "-c", PROGRAM, "campaign.ledger"], text=True, timeout=60)
    assert said == "Trial\n"
