from ledger.commands.decision import Decision as Decision
