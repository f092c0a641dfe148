"""The steps that features/ is written in. A test module gets them all with `from tests.steps import *`.

pytest-bdd registers a step as a fixture in its module's namespace, which only a star import carries over.
"""

from tests.steps.acting import *  # noqa: F403
from tests.steps.checking import *  # noqa: F403
from tests.steps.houses import *  # noqa: F403
from tests.steps.table import *  # noqa: F403
