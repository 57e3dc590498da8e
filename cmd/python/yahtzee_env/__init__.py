"""Yahtzee for Gymnasium, with every move graded by an exact solver.

    env = gymnasium.make("yahtzee_env:Yahtzee-v0", rules="yatzy")
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "yahtzee_env needs Gymnasium: pip install gymnasium", name=error.name
    ) from error

from yahtzee import Position, ProgramError, Refused

from .client import Client
from .environment import Observation, YahtzeeEnv

__all__ = [
    "Client",
    "Observation",
    "Position",
    "ProgramError",
    "Refused",
    "YahtzeeEnv",
]

# No game takes more than 100 legal actions. The limit ends the episode of
# an agent that insists on an illegal one.
gymnasium.register(
    id="Yahtzee-v0",
    entry_point="yahtzee_env:YahtzeeEnv",
    max_episode_steps=1000,
)
