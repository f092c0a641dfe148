from ledger.commands.verbs.rules_adopt import Adopt as Adopt
