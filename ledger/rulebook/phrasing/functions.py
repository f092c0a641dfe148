"""The words for each function of the formula language, and for each name that an occasion supplies."""

from typing import NamedTuple

from ledger.text import title


class Wording(NamedTuple):
    """`{0}` and `{1}` are the arguments, `{all}` lists them, and `{one}` is the first with its article."""

    amount: str = ""
    true: str = ""  # for a function that is asked as a question
    false: str = ""
    named: bool = True  # its first argument is a key of the pack, and no formula


# By name and number of arguments; None stands for any number.
WORDINGS: dict[tuple[str, int | None], Wording] = {
    ("min", 2): Wording("the lower of {all}", named=False),
    ("min", None): Wording("the lowest of {all}", named=False),
    ("max", 2): Wording("the higher of {all}", named=False),
    ("max", None): Wording("the highest of {all}", named=False),
    ("ceil", 1): Wording("{0}, rounded up", named=False),
    ("floor", 1): Wording("{0}, rounded down", named=False),
    ("abs", 1): Wording("{0}, without its sign", named=False),
    ("known", 1): Wording("", "{0} is settled", "{0} is not settled yet", named=False),
    ("rank-of", 1): Wording("the rank of {0}", named=False),
    ("has", 1): Wording("", "they have {one}", "they lack {one}"),
    ("has", 2): Wording("", "they have {one} ({1})", "they lack {one} ({1})"),
    ("count", 1): Wording("the number of {many}", "they have {one}", "they lack {one}"),
    ("count", 2): Wording("the number of {many} ({1})", "they have {one} ({1})", "they lack {one} ({1})"),
    ("bought", 1): Wording("the number of {many} bought"),
    ("done", 1): Wording("the times that {0} was done", "{0} has been done", "{0} has not been done"),
    ("done", 2): Wording("the times that {0} was done for {1}"),
    ("picked", 1): Wording("", "it is {0}", "it is not {0}"),
    ("tagged", 1): Wording("", "it is {0}", "it is not {0}"),
    ("rolled", 1): Wording("the roll for {0}"),
    ("rolled", 2): Wording("the sum of the rolls for {0}"),
    ("ranked", 3): Wording("the number of {2} {many} at {1}"),
    ("total", 2): Wording("the total {0} ({1})"),
    ("best", 2): Wording("the best {0} ({1})"),
    ("ranked", 2): Wording("the number of {many} at {1}"),
    ("total", 1): Wording("the total {0}"),
    ("best", 1): Wording("the best {0}"),
    ("unfilled", 2): Wording("the number of {many} missing from {1}"),
}

GIVEN_WORDS = {
    "next": "the new rank",
    "roll": "the roll",
    "choice": "the choice",
    "pick": "the one chosen",
    "dice-given": "whether dice were rolled at the table",
    "creating": "creation is under way",
    "list-price": "the list price",
}


def wording(function: str, arguments: int) -> Wording:
    """A function that has no row is said by its name."""
    found = WORDINGS.get((function, arguments)) or WORDINGS.get((function, None))
    of_what = " of {all}" if arguments else ""
    return found or Wording(f"the {title(function).lower()}{of_what}", named=False)
