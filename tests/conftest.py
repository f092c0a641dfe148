import uuid

import pytest

pytest_plugins = ["tests.stores", "tests.servers"]


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Fail any test that would be skipped.")
    parser.addoption("--long", action="store_true", help="Run the seeded trials at full length.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"Skipped under --no-skips: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def _no_stray_settings(monkeypatch, tmp_path_factory):
    for name in ("LEDGER_STORE", "LEDGER_CAMPAIGN", "LEDGER_AUTHOR", "LEDGER_TOKEN"):
        monkeypatch.delenv(name, raising=False)
    # Or a command with no store would go to wherever the developer has logged in.
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "config" / uuid.uuid4().hex))
