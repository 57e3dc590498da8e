"""These tests need the package, and yahtzee on the PATH."""

import copy
import csv
import importlib.util
import json
import multiprocessing
import os
import pathlib
import pickle
import subprocess
import tempfile
import unittest
import warnings
from unittest import mock

if not importlib.util.find_spec("gymnasium") and not os.getenv("CI"):
    raise unittest.SkipTest("gymnasium is not installed")

import gymnasium
import numpy as np
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env

from test_solver import FAMILY, LATE
from yahtzee_env import Client, ProgramError, Refused, YahtzeeEnv

RULES = [
    "official",
    "yatzy",
    "yacht,rolls=1",
    "kniffel,rolls=4,yahtzee=200,chance=off",
]
GAMES = dict.fromkeys(RULES, {}) | FAMILY


def simulate(*flags, seed=5):
    command = ["yahtzee", "simulate", f"--seed={seed}", "--games=20", *flags]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def play(env, steps=60):
    """Roll all dice while that is legal, and return all that happened."""
    seen = []
    for _ in range(steps):
        action = 30 + env.unwrapped.action_masks()[30:].argmax()
        _, reward, done, _, info = env.step(action)
        seen.append((env.unwrapped.position, reward, info["loss"]))
        if done:
            env.reset()
    return seen


class EnvironmentTest(unittest.TestCase):
    def make(self, **options):
        env = gymnasium.make("Yahtzee-v0", **options)
        self.addCleanup(env.close)
        return env.unwrapped

    def test_gymnasium_accepts_it(self):
        for rules, card in GAMES.items():
            with self.subTest(rules), warnings.catch_warnings():
                warnings.simplefilter("error")
                env = self.make(rules=rules, card=card, render_mode="ansi")
                check_env(env)

    def test_the_released_games_keep_their_spaces(self):
        for rules, boxes in ("official", 13), ("yatzy", 15), ("yacht", 12):
            env = self.make(rules=rules)
            self.assertEqual(env.action_space.n, 31 + boxes)
            spaces = env.observation_space.items()
            self.assertEqual(
                [(key, box.high.tolist()) for key, box in spaces],
                [("dice", [6] * 5), ("rolls_left", [2]),
                 ("boxes", [200] * boxes), ("upper", [105]),
                 ("total", [4905])],
            )

    def test_it_replays_a_simulation(self):
        for rules, card in GAMES.items():
            env = self.make(rules=rules, card=card)
            flags = [f"--rules={rules}", "--card=" + env.position["card"]]
            for strategy in "optimal", "random":
                with self.subTest(rules=rules, strategy=strategy):
                    self.replay(env, *flags, f"--strategy={strategy}")

    def replay(self, env, *flags):
        with tempfile.TemporaryDirectory() as folder:
            scores = pathlib.Path(folder, "scores.csv")
            lines = simulate(*flags, "--decisions=-", f"--scores={scores}")
            rows = list(csv.DictReader(scores.read_text().splitlines()))
        self.assertEqual(len(rows), 20)
        decisions = map(json.loads, lines)
        for row in rows:
            seen, info = env.reset(seed=5 if row["game"] == "0" else None)
            score, done = seen["total"][0], False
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

    def test_an_action_names_the_dice_to_roll_again(self):
        env = self.make()
        env._game.position |= {"dice": "11346", "done": False}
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
            env._game._client.move(7, "hold none")

    def test_it_plays_on_after_an_interrupt(self):
        env, twin = self.make(), self.make()
        for each in env, twin:
            each.reset(seed=1)
            play(each, 4)
        process = env._game._client._process
        with mock.patch.object(process, "output") as answers:
            answers.readline.side_effect = KeyboardInterrupt
            self.assertRaises(KeyboardInterrupt, env.step, 30)
        self.assertEqual(play(env), play(twin))

    def test_an_unknown_render_mode_only_warns(self):
        with self.assertWarnsRegex(UserWarning, "render_mode='rgb_array'"):
            env = self.make(render_mode="rgb_array")
        env.reset(seed=1)
        self.assertEqual(len(play(env, 3)), 3)
        self.assertIsNone(env.render())

    def test_seeds_below_64_bits_have_the_dice_of_simulate(self):
        env = self.make(card=LATE)
        card = "--card=" + env.position["card"]
        for seed in 0, 2**63, 2**64 - 1:
            line = simulate("--decisions=-", card, seed=seed)[0]
            env.reset(seed=seed)
            self.assertEqual(env.position["dice"], json.loads(line)["dice"])

    def test_every_bit_of_a_large_seed_counts(self):
        env = self.make()
        runs = []
        for seed in 0, 2**64, 2**127, 2**127 + 1, 2**200, 2**64:
            env.reset(seed=seed)
            self.assertEqual(env.np_random_seed, seed)
            runs.append(str(play(env, 9)))
        self.assertEqual(len(set(runs)), 5)
        self.assertEqual(runs[1], runs[-1])

    def test_its_own_seed_repeats_a_run_without_one(self):
        env = self.make()
        env.reset()
        first = play(env)
        env.reset(seed=env.np_random_seed)
        self.assertEqual(play(env), first)

    def test_a_refused_reset_changes_nothing(self):
        env, twin = self.make(), self.make()
        env.reset(seed=1)
        twin.reset(seed=1, options={"of_a_wrapper": 1})
        for seed, options, error, cause in [
            (-1, None, gymnasium.error.Error, "zero"),
            (1.5, None, gymnasium.error.Error, "integer"),
            (2, {"game": -1}, Refused, "game"),
            (2, {"game": 10**18}, Refused, "game"),
            (None, {"game": 2**70}, Refused, "game"),
            (2, {"game": "7"}, TypeError, "integer"),
            (2, {"Games": 7}, ValueError, "only option is 'game'"),
            (2, {"card": "ones=3"}, ValueError, "card= to make"),
        ]:
            with self.subTest(seed=seed, options=options):
                with self.assertRaisesRegex(error, cause):
                    env.reset(seed=seed, options=options)
                self.assertEqual(env.np_random_seed, 1)
                self.assertEqual(play(env, 41), play(twin, 41))

    def test_a_copy_plays_on_alike_and_apart(self):
        env = gymnasium.make("Yahtzee-v0", rules="yatzy", card="ones=3")
        self.addCleanup(env.close)
        env.reset(seed=2**100, options={"game": 7})
        play(env, 4)
        env.step(env.unwrapped.action_of("score ones"))  # which is illegal
        copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
        copies.append(copy.deepcopy(copies[0]))
        stray = copy.deepcopy(env)
        stray.step(env.unwrapped.action_of("score chance"))
        stray.close()

        want = play(env)
        env.close()
        for each in copies:
            self.addCleanup(each.close)
            self.assertEqual(play(each), want)

    def test_a_copy_needs_no_card_file_and_no_game(self):
        with tempfile.TemporaryDirectory() as folder:
            file = pathlib.Path(folder, "card.txt")
            file.write_text("ones=3")
            env = self.make(card=f"@{file}")
        twin = pickle.loads(pickle.dumps(env))
        self.addCleanup(twin.close)
        self.assertEqual(twin.reset(seed=1)[0]["total"].tolist(), [3])

    def test_vectors_play_the_same_in_any_process(self):
        totals = []
        for mode in "sync", "async":
            envs = gymnasium.make_vec("yahtzee_env:Yahtzee-v0", 2, mode)
            self.addCleanup(envs.close)
            _, info = envs.reset(seed=2**100)
            choose = np.random.default_rng(1).choice
            total, games = 0, 0
            for _ in range(100):
                masks = info["action_mask"]
                actions = [choose(44, p=mask / mask.sum()) for mask in masks]
                _, rewards, done, _, info = envs.step(actions)
                self.assertNotIn("error", info)
                total += rewards
                games += done.sum()
            self.assertGreaterEqual(games, 4)
            totals.append(total.tolist())
        self.assertEqual(totals[0], totals[1])
        self.assertNotEqual(totals[0][0], totals[0][1])

    @unittest.skipUnless(hasattr(os, "fork"), "this system does not fork")
    def test_forked_workers_leave_their_parent_alone(self):
        env, twin = self.make(), self.make()
        env.reset(seed=1)
        twin.reset(seed=1)
        fork = multiprocessing.get_context("fork")
        worker = fork.Process(target=play, args=[env])
        # The worker drops its copies of this process's pipes.
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", ResourceWarning)
            worker.start()
        worker.join()
        self.assertEqual(worker.exitcode, 0)
        self.assertEqual(play(env), play(twin))

    def test_common_wrappers_take_it(self):
        env = gymnasium.make("Yahtzee-v0", render_mode="ansi_list")
        self.addCleanup(env.close)
        env = wrappers.RecordEpisodeStatistics(env)
        env = wrappers.FlattenObservation(env)
        env = wrappers.NormalizeObservation(env)
        env = wrappers.FrameStackObservation(env, 2)
        env = wrappers.NormalizeReward(env)
        seen, info = env.reset(seed=1)
        while "episode" not in info:
            seen, _, _, _, info = env.step(info["action_mask"].argmax())
            self.assertIn(seen, env.observation_space)
        self.assertEqual(info["episode"]["r"], env.unwrapped.position["total"])
        self.assertEqual(len(env.render()), 1 + info["episode"]["l"])

    def test_the_client_takes_numpy_integers(self):
        client = Client()
        self.addCleanup(client.close)
        position = client.start(np.int64(7), np.uint64(1))
        self.assertEqual(position["dice"], "22456")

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
        process = client._process._popen
        del client
        self.assertIsNotNone(process.poll())
