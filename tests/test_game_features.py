"""Each game's rulebook, made executable in features/."""

from pytest_bdd import scenarios

from tests.steps import *  # noqa: F403

scenarios("milestone", "talent", "chronicle", "sifrp", "freeform", "house-rules", "table")
scenarios("fate", "blades")
