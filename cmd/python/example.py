"""Plays one game at random."""

import gymnasium

with gymnasium.make("yahtzee_env:Yahtzee-v0", rules="yatzy") as env:
    observation, info = env.reset(seed=1)
    score, loss, done = 0.0, 0.0, False
    while not done:
        action = env.action_space.sample(mask=info["action_mask"])
        observation, reward, done, _, info = env.step(action)
        score += float(reward)
        loss += info["loss"]
    print(f"Scored {score:.0f}, and gave up {loss:.2f} expected points.")
