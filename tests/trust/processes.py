"""Real processes: the installed command, and workers that start in a moment."""

import multiprocessing
import os
import resource
import shlex
import subprocess
import sys

from tests.stores import Answer

workers = multiprocessing.get_context("forkserver")
workers.set_forkserver_preload(["ledger.exchange.imports", "tests.stores", "psycopg"])

COMMAND = [sys.executable, "-m", "ledger"]


def ledger(store, line, caps=(), env=(), obeying_permissions=False):
    """`caps` holds resource limits. Root obeys permissions only once it has given up the right not to."""

    def cap():
        for limit, most in dict(caps).items():
            resource.setrlimit(limit, (most, most))

    humble = ["setpriv", "--bounding-set=-dac_override"] if obeying_permissions and os.geteuid() == 0 else []
    words = [*humble, *COMMAND, "--store", str(store), *(shlex.split(line) if isinstance(line, str) else line)]
    done = subprocess.run(words, capture_output=True, text=True, env=os.environ | dict(env), preexec_fn=cap)
    assert "Traceback" not in done.stderr
    return Answer(done.returncode, done.stdout, done.stderr)
