"""Whatever a database or a role has been set to, the ledger works or names the cause."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import psycopg
import pytest

from ledger.errors import StoreError
from ledger.service import Ledger
from tests.trust.conftest import EVENING


def administer(address, *statements):
    with psycopg.connect(address, autocommit=True) as database:
        for statement in statements:
            database.execute(statement.format(database=address.rpartition("/")[2]))


def new_role(address, *statements):
    role = f"r{uuid.uuid4().hex}"
    administer(address, f"CREATE ROLE {role} LOGIN", *(one.replace("ROLE_NAME", role) for one in statements))
    return address.replace("ledger@", f"{role}@")


@pytest.mark.parametrize("isolation", ["repeatable read", "serializable"])
def test_writers_take_turns_and_reach_the_disk_under_any_defaults(postgres, start, isolation):
    defaults = (
        f"default_transaction_isolation = '{isolation}'",
        "synchronous_commit = off",
        "lock_timeout = 1",
    )
    administer(address := postgres.database(), *(f"ALTER DATABASE {{database}} SET {one}" for one in defaults))
    campaign = start("freeform", EVENING, at=address)

    def award(_):
        with Ledger.open(address) as own:
            own.do("award Ann 1")
            own.do("award Ann 1")

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(award, range(8)))
    assert campaign.sheet("Ann").values["experience"] == 86
    with campaign.together():
        assert campaign.store.recorder._query("SHOW synchronous_commit", []) == [("on",)]


def test_a_role_with_a_schema_of_its_own_keeps_the_ledger_there(postgres, start):
    own = ("CREATE SCHEMA games AUTHORIZATION ROLE_NAME", "ALTER ROLE ROLE_NAME SET search_path = games")
    start("freeform", EVENING, at=(address := new_role(postgres.database(), *own)))
    with Ledger.open(address) as campaign:
        assert campaign.sheet("Ann").values["experience"] == 70


def test_a_ledger_in_the_public_schema_is_found_whatever_the_search_path(postgres, start):
    start("freeform", EVENING, at=(address := postgres.database()))
    rights = ("GRANT SELECT, INSERT ON stored_events TO ROLE_NAME", "ALTER ROLE ROLE_NAME SET search_path = ''")
    with Ledger.open(new_role(address, *rights)) as campaign:
        assert campaign.do("award Ann 1").entries[0].number == 11


def test_a_database_that_knows_no_encoding_keeps_any_text(postgres, start):
    address = postgres.database()
    administer(address, "CREATE DATABASE {database}x TEMPLATE template0 ENCODING 'SQL_ASCII'")
    start("freeform", "new Zoë\nnew 雪", at=f"{address}x")
    with Ledger.open(f"{address}x") as campaign:
        assert campaign.about().characters == ["Zoë", "雪"]


def test_a_missing_right_and_a_read_only_database_are_named(postgres, start):
    with pytest.raises(StoreError, match=r"lacks a right.*schema public"):
        start(
            "freeform",
            at=new_role(address := postgres.database(), "REVOKE CREATE ON SCHEMA public FROM PUBLIC"),
        )
    start("freeform", EVENING, at=address)
    administer(address, "ALTER DATABASE {database} SET default_transaction_read_only = on")
    with Ledger.open(address) as campaign, pytest.raises(StoreError, match="is read-only"):
        assert campaign.sheet("Ann").values["experience"] == 70
        campaign.do("award Ann 1")


@pytest.mark.parametrize("arrives", [True, False])
def test_a_commit_whose_answer_is_lost_is_reported_as_it_ended(postgres, start, monkeypatch, arrives):
    campaign, transaction = start("freeform", EVENING, at=postgres.database()), psycopg.Connection.transaction
    lost = psycopg.OperationalError("server closed the connection unexpectedly")

    @contextmanager
    def cut_off(connection):
        with transaction(connection, force_rollback=not arrives):
            yield
        raise lost

    with monkeypatch.context() as patch:
        patch.setattr(psycopg.Connection, "transaction", cut_off)
        with nullcontext() if arrives else pytest.raises(StoreError):
            campaign.do("award Ann 1")
    assert campaign.sheet("Ann").values["experience"] == 70 + arrives
