"""Price and legality, a file for each subject. A judge turns a request into an event, or refuses."""

from importlib import import_module
from typing import Any


def judge(context: Any, request: Any) -> Any:  # moved to domain/judgment.py
    return import_module("ledger.domain.judgment").judge(context, request)
