from scripts.simulation import *  # noqa: F403
