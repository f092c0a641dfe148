# ruff: noqa: F403
from ledger.commands.command import *
from ledger.commands.fields import *
from ledger.commands.table import COMMANDS as _ALL
from ledger.commands.table import VERBS
from ledger.commands.verbs.amend import *
from ledger.commands.verbs.award import *
from ledger.commands.verbs.downtime import *
from ledger.commands.verbs.perform import *
from ledger.commands.verbs.rewind import *
from ledger.commands.verbs.session import *
from ledger.commands.verbs.undo import *

COMMANDS = {verb: _ALL[verb] for verb in VERBS}
