"""features/history, on both stores."""

import pytest
from pytest_bdd import scenarios

from tests.history.fork_steps import *  # noqa: F403
from tests.history.steps import *  # noqa: F403
from tests.steps import *  # noqa: F403

pytestmark = pytest.mark.usefixtures("store_kind")


@pytest.fixture(params=["sqlite", "postgres"])
def store_kind(request):
    return request.param


scenarios("history")
