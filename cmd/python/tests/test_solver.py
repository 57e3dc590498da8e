"""The answers of the package yahtzee, which must be installed."""

import dataclasses
import itertools
import json
import pathlib
import pickle
import unittest

import numpy as np

import yahtzee

REFERENCE = pathlib.Path(__file__).resolve().parents[3] / "solver/testdata"
UPPER = dict(ones=3, twos=6, threes=9, fours=12, fives=15, sixes=18)
LATE = UPPER | {"3k": 20, "4k": 0, "fh": 25, "ss": 30}
# Late cards of the other games, whose tables are small.
FAMILY = {
    "maxi-yatzy": UPPER | dict.fromkeys(
        "pair two-pairs three-pairs 3k 4k five-kind ss ls fh castle".split(), 0
    ),
    "generala": UPPER,
    "official,saved-rolls=on": LATE | {"spare": 5},
    "official,bonus-rolls=2": LATE | {"spare": 1},
}


def best(position):
    return yahtzee.advise(position)[0]


def hasty(position):
    return max(position["points"], key=position["points"].get)


class AdviceTest(unittest.TestCase):
    def test_it_agrees_with_the_brute_force_solver(self):
        for name in "official", "targets", "obey":
            text = (REFERENCE / f"{name}.jsonl").read_text()
            lines = [json.loads(line) for line in text.splitlines()[:12]]
            for line, choices in zip(lines, yahtzee.advise_many(lines)):
                want = {move["move"]: move["value"] for move in line["moves"]}
                self.assertEqual({c.move for c in choices}, set(want))
                for choice in choices:
                    self.assertAlmostEqual(choice.value, want[choice.move], 8)

    def test_every_form_gives_the_same_advice(self):
        want = yahtzee.advise("11666", 2, "sixes=18,full-house=25")
        card = {"Sixes": np.int64(18), "full_house": 25, "ones": None}
        for dice in (
            "6 1 6 1 6", 11666, [1, 1, 6, 6, 6], (6, 6, 6, 1, 1),
            np.array([1, 1, 6, 6, 6]), map(int, "11666"), list("11666"),
        ):
            self.assertEqual(yahtzee.advise(dice, np.int8(2), card), want)

    def test_solve_takes_every_goal(self):
        card = {"open": ["chance"], "total": 200, "yahtzee": 0}
        self.assertAlmostEqual(yahtzee.solve(card), 200 + 70 / 3)
        all_sixes = (1 - (5 / 6) ** 3) ** 5
        self.assertAlmostEqual(yahtzee.solve(card, target=230), all_sixes)
        for vs in {"total": 230}, ["total=230", "total=100"]:
            self.assertAlmostEqual(yahtzee.solve(card, vs=vs), all_sixes / 2)
        obeying = yahtzee.solve(LATE, obey="take chance")
        self.assertLess(obeying, yahtzee.solve(LATE))

    def test_many_positions_outgrow_a_pipe(self):
        rolls = list(itertools.product(range(1, 7), repeat=5))
        advice = yahtzee.advise_many(iter(rolls))
        self.assertEqual(len(advice), 6**5)
        mean = np.mean([choices[0].value for choices in advice])
        self.assertAlmostEqual(mean, 254.5877287345, 8)
        self.assertEqual(yahtzee.advise_many([]), [])

    def test_bad_input_names_its_cause_and_does_no_harm(self):
        y = yahtzee
        for call, error, cause in [
            (lambda: y.advise("11667"), ValueError, "not 7"),
            (lambda: y.advise([1, 2]), ValueError, "five"),
            (lambda: y.advise(None, 0), ValueError, "is missing"),
            (lambda: y.advise("11666", 0), ValueError, "roll"),
            (lambda: y.advise("11666", 1.5), ValueError, "whole number"),
            (lambda: y.advise(b"11666"), TypeError, "neither text"),
            (lambda: y.advise("1" * 2**21), ValueError, "limit of 1 MiB"),
            (lambda: y.solve({"sixes": 17}), ValueError, "Sixes holds"),
            (lambda: y.solve("@card.csv"), ValueError, "names a file"),
            (lambda: y.solve(["ones"]), TypeError, "a card is"),
            (lambda: y.solve(vs=250), TypeError, "a card is"),
            (lambda: y.solve(rules="a\nb"), ValueError, "rules"),
            (lambda: y.advise_many("11666"), TypeError, "takes a list"),
            (lambda: y.advise_many(["11666", "7", "8"]), ValueError,
             "position 1: .* not 7"),
            (lambda: y.simulate("best"), ValueError, "no strategy"),
            (lambda: y.simulate(games=0), ValueError, "limit"),
            (lambda: y.compare("--help"), ValueError, "no strategy"),
            (lambda: y.compare(["optimal"]), TypeError, "a strategy is"),
            (lambda: y.distribution(hasty), TypeError, "use simulate"),
            (lambda: y.values(rules="poker"), ValueError, "poker"),
            (lambda: y.decisions(seed=-1), ValueError, "seed"),
            (lambda: y.configure(workers=0), ValueError, "workers"),
        ]:
            with self.subTest(cause):
                self.assertRaisesRegex(error, cause, call)
                self.assertEqual(y.advise("11666")[0].move, "hold 666")

    def test_configure_limits_every_call(self):
        self.addCleanup(yahtzee.configure)
        yahtzee.configure(workers=1, max_memory="1MB")
        for call in yahtzee.solve, yahtzee.simulate, yahtzee.values:
            self.assertRaisesRegex(ValueError, "memory", call)


class RunTest(unittest.TestCase):
    def test_results_have_all_their_fields(self):
        run = dict(card=LATE, games=50, seed=2**64 - 1)
        exact = yahtzee.distribution("tips", card=LATE, best_of=2)
        for result in (
            exact, exact.best_of, yahtzee.simulate(**run),
            *yahtzee.compare("optimal", "tips", **run),
            *yahtzee.match("win", "tips", **run),
        ):
            copy = pickle.loads(pickle.dumps(result))
            for name, value in dataclasses.asdict(copy).items():
                self.assertIsNotNone(value, name)
        self.assertEqual((result.seed, result.counts.sum()), (2**64 - 1, 50))
        below = exact.pmf.cumsum()
        np.testing.assert_allclose(exact.best_of.pmf.cumsum(), below**2)

    def test_functions_play_like_other_strategies(self):
        standings = yahtzee.compare(
            "optimal", best, lambda p: hasty(p), lambda p: best(p).move,
            card=LATE, games=100, seed=1,
        )
        self.assertEqual(
            [(each.strategy, each.loss == 0) for each in standings],
            [("optimal", True), ("best", True),
             ("lambda", False), ("lambda (4)", True)],
        )
        self.assertEqual(standings[0].mean, standings[1].mean)
        worst = standings[2].costliest[0]
        self.assertEqual(yahtzee.advise(worst)[0].move, worst["best"])

    def test_a_function_in_a_match_sees_its_opponent(self):
        seen = []
        wins = yahtzee.match(
            lambda p: seen.append(p["vs"]) or hasty(p), hasty,
            card=LATE, games=10,
        )
        self.assertEqual([len(vs) for vs in seen], [1] * 30)
        self.assertAlmostEqual(wins[0].wins + wins[1].wins, 1)

    def test_the_faults_of_a_function_come_through(self):
        for function, error, cause in [
            (lambda p: 1 / 0, ZeroDivisionError, "zero"),
            (lambda p: 31, TypeError, "yahtzee.actions"),
            (lambda p: "score ones", ValueError, '"lambda" played the illeg'),
            (lambda p: "", ValueError, "cannot be read"),
            (lambda p: "hold none\nhold none", ValueError, "cannot be read"),
        ]:
            with self.assertRaisesRegex(error, cause):
                yahtzee.simulate(function, card=LATE, games=5000)


class TableTest(unittest.TestCase):
    def test_values_are_those_of_solve(self):
        for rules, card in ({"official": LATE} | FAMILY).items():
            with self.subTest(rules):
                table = yahtzee.values(card, rules=rules)
                self.assertEqual("spare" in table, "spare" in card)
                self.assertEqual(table["upper"].dtype, np.int64)
                first = np.argmax([len(boxes) for boxes in table["open"]])
                opening = yahtzee.decisions(games=1, card=card, rules=rules)
                self.assertAlmostEqual(
                    table["value"][first] + opening["total"][0],
                    yahtzee.solve(card, rules=rules),
                )

    def test_decisions_have_the_advice_for_each_action(self):
        for rules, card in ({"official": {}} | FAMILY).items():
            with self.subTest(rules):
                self.check_decisions(rules, card)

    def check_decisions(self, rules, card):
        seen = []

        def play(position):
            seen.append(position)
            return position["legal"][-len(seen) % len(position["legal"])]

        table = yahtzee.decisions(play, games=20, card=card, rules=rules)
        seen.sort(key=lambda position: position["game"])
        self.assertEqual({len(each) for each in table.values()}, {len(seen)})
        for i, choices in enumerate(yahtzee.advise_many(seen)):
            row = {name: column[i] for name, column in table.items()}
            position, moves = seen[i], yahtzee.actions(seen[i])
            value = {choice.move: choice.value for choice in choices}
            np.testing.assert_allclose(
                [row[name] for name in row if name.startswith("value_")],
                [value.get(move, np.nan) for move in moves],
            )
            self.assertEqual(moves.index(row["played"]), row["action"])
            self.assertEqual(row.get("spare"), position.get("spare"))
            left = position["rolls"] - position["roll"]
            self.assertEqual(row["rolls_left"], left)
            for box, points in position["boxes"].items():
                self.assertEqual(row[box], -1 if points is None else points)

    def test_a_short_card_leaves_gaps(self):
        table = yahtzee.decisions(games=1, card="open=chance,yahtzee=0")
        self.assertTrue(np.isnan([table["ones"], table["total"]]).all())
        self.assertTrue((table["chance"] == -1).all())

    def test_the_decisions_of_a_match_add_up_to_its_result(self):
        run = dict(card=LATE, games=40, seed=1)
        table = yahtzee.decisions("win", "a,b=tips", **run)
        last = np.char.startswith(table["played"].astype(str), "score")
        for standing in yahtzee.match("win", "a,b=tips", **run):
            own = last & (table["strategy"] == standing.strategy)
            self.assertAlmostEqual(table["won"][own].mean(), standing.wins)
            self.assertAlmostEqual(table["final"][own].mean(), standing.mean)
