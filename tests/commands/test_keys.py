"""A key's digest is stored, so a request must give the one that release 0.1.0 gave it."""

import pytest

from ledger.commands import grammar
from ledger.service.idempotency import request_digest

RELEASED = {
    "award all 10 --split --note Loot --for s1": "26de54a23df40761b0f63b159023242b",
    'session "The ford" --with Mira,Tam --date 2026-05-01': "7e6403c4a3ecbcd840de378feb00a467",
    "sell Mira rope --count 2 --price 3": "43cc625180ebbc00352ae9ad02ac492c",
    "raise Mira lore=2 --teacher Tam --waive training-time --note Why": "2f330188fb05b283003398910bf6b17f",
    "return Mira --secret": "5952a04f2201dcf4012e6869f4c1cdf0",
    "transfer Mira Tam 5 money": "6618018f57519a742b7aa3577d061f3f",
    "amend 7 raise Mira lore --cascade": "0c792634e3a1ecb1be5c29e3815a06d3",
    "rewind Mira s3": "999edcac1a7d6d27a490648f5bb14113",
    "perform rest Mira": "0a8b3295b70d96534d081bac872c51c4",
}


@pytest.mark.parametrize(("line", "digest"), RELEASED.items())
def test_a_request_has_its_released_digest(line, digest):
    assert request_digest(grammar.parse(grammar.split(line))) == digest


def test_a_retry_gets_its_first_answer_though_its_words_now_mean_nobody(start):
    ledger = start("freeform", "new Ann\naward Ann 5 --key k\nset Ann name=Bea")
    assert [entry.number for entry in ledger.do("award Ann 5 --key k").entries] == [3]
    assert ledger.about().entries == 4
