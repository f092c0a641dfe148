from ledger.domain.days import parse_day as parse_day
from ledger.domain.keys import choice_value as choice_value
