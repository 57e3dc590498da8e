"""These tests need the package, and yahtzee on the PATH."""

import csv
import importlib.util
import json
import os
import subprocess
import unittest
import warnings
from unittest import mock

if not importlib.util.find_spec("gymnasium") and not os.getenv("CI"):
    raise unittest.SkipTest("gymnasium is not installed")

import gymnasium
from gymnasium.utils.env_checker import check_env

from yahtzee_env import Client, ProgramError, Refused, YahtzeeEnv

RULES = [
    "official",
    "yatzy",
    "yacht,rolls=1",
    "kniffel,rolls=4,yahtzee=200,chance=off",
]


def simulate(*flags):
    command = ["yahtzee", "simulate", "--seed=5", "--games=20", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


class EnvironmentTest(unittest.TestCase):
    def make(self, **options):
        env = gymnasium.make("Yahtzee-v0", **options)
        self.addCleanup(env.close)
        return env.unwrapped

    def test_gymnasium_accepts_it(self):
        for rules in RULES:
            with self.subTest(rules), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(self.make(rules=rules, render_mode="ansi"))

    def test_it_replays_a_simulation(self):
        for rules in RULES:
            for strategy in "optimal", "random":
                with self.subTest(rules=rules, strategy=strategy):
                    self.replay(rules, strategy)

    def replay(self, rules, strategy):
        flags = [f"--rules={rules}", f"--strategy={strategy}"]
        decisions = map(json.loads, simulate(*flags, "--decisions=-"))
        env = self.make(rules=rules)
        for row in csv.DictReader(simulate(*flags, "--scores=-")):
            seen, info = env.reset(seed=5 if row["game"] == "0" else None)
            score, done = 0, False
            while not done:
                decision = next(decisions)
                losses = {m["move"]: m["loss"] for m in decision["moves"]}
                allowed = info["action_mask"].nonzero()[0]
                self.assertEqual(set(map(env.move_of, allowed)), set(losses))
                dice = "".join(map(str, seen["dice"]))
                self.assertEqual(dice, decision["dice"])
                move = decision["played"]
                seen, reward, done, _, info = env.step(env.action_of(move))
                self.assertIn(seen, env.observation_space)
                self.assertAlmostEqual(info["loss"], losses[move], places=9)
                score += reward
            self.assertEqual(score, int(row["total"]))
            boxes = [int(row[box]) for box in env.boxes]
            self.assertEqual(seen["boxes"].tolist(), boxes)
            self.assertFalse(info["action_mask"].any())

    def test_an_action_names_the_dice_to_roll_again(self):
        env = self.make()
        env.position = {"dice": "11346", "done": False}
        moves = [env.move_of(action) for action in (0, 15, 18, 30, 31, 43)]
        self.assertEqual(
            moves,
            ["hold 1346", "hold 1134", "hold 34", "hold none",
             "score ones", "score chance"],
        )
        for action in -1, 44:
            with self.assertRaisesRegex(ValueError, "actions are 0 to 43"):
                env.step(action)

    def test_an_illegal_action_changes_nothing(self):
        env = self.make(card="ones=3", illegal_reward=-5)
        env.reset(seed=1)
        before = env.position
        _, reward, done, _, info = env.step(env.action_of("score ones"))
        self.assertEqual((reward, done, env.position), (-5, False, before))
        self.assertIn('illegal move "score ones"', info["error"])

    def test_reset_picks_a_game_and_forgets_the_last(self):
        env = self.make()
        with self.assertRaises(gymnasium.error.ResetNeeded):
            env.step(0)
        self.assertEqual(env.reset(seed=1, options={"game": 7})[1]["game"], 7)
        self.assertEqual(env.reset()[1]["game"], 8)
        with self.assertRaisesRegex(Refused, "game 7 is unknown"):
            env._client.move(7, "hold none")

    def test_reset_recovers_from_an_interrupt(self):
        env = self.make()
        env.reset(seed=1)
        first = env.position
        with mock.patch.object(env._client, "_answers") as answers:
            answers.readline.side_effect = KeyboardInterrupt
            self.assertRaises(KeyboardInterrupt, env.step, 30)
        self.assertRaisesRegex(ProgramError, "interrupted", env.step, 30)
        env.reset(seed=1)
        self.assertEqual(env.position, first)

    def test_vectors_play_the_same_in_any_process(self):
        totals = []
        for mode in "sync", "async":
            envs = gymnasium.make_vec("yahtzee_env:Yahtzee-v0", 2, mode)
            self.addCleanup(envs.close)
            _, info = envs.reset(seed=1)
            total = 0
            for _ in range(100):
                actions = info["action_mask"].argmax(axis=1)
                _, rewards, _, _, info = envs.step(actions)
                total += rewards
            totals.append(total.tolist())
        self.assertEqual(totals[0], totals[1])
        self.assertNotEqual(totals[0][0], totals[0][1])

    def test_faults_have_their_cause(self):
        for options, cause in [
            ({"rules": "poker"}, "poker"),
            ({"card": "open=chance,yahtzee=0"}, "short card"),
            ({"program": "no-such-program"}, "on the PATH"),
        ]:
            with self.assertRaisesRegex(ProgramError, cause):
                YahtzeeEnv(**options)

    def test_the_program_ends_with_its_client(self):
        client = Client()
        process = client._process
        del client
        self.assertIsNotNone(process.poll())
