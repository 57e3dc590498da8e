"""Yahtzee for Gymnasium, with every move graded by an exact solver.

    env = gymnasium.make("yahtzee_env:Yahtzee-v0", rules="yatzy")
"""

import gymnasium

from .client import Client, Position, ProgramError, Refused
from .environment import Observation, YahtzeeEnv

__all__ = [
    "Client",
    "Observation",
    "Position",
    "ProgramError",
    "Refused",
    "YahtzeeEnv",
]

# No game takes more than 60 legal actions. The limit ends the episode of
# an agent that insists on an illegal one.
gymnasium.register(
    id="Yahtzee-v0",
    entry_point="yahtzee_env:YahtzeeEnv",
    max_episode_steps=1000,
)
