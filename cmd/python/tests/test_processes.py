"""Threads, workers and interrupts. No process may be left behind."""

import multiprocessing
import os
import pathlib
import signal
import subprocess
import sys
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import yahtzee

DICE = ["11666", "12345", "22244", "13456", "66666", "11346"] * 20


def programs(parent):
    """Return the ids of the programs that a process has started."""
    found = set()
    for process in pathlib.Path("/proc").glob("[0-9]*"):
        try:
            variables = (process / "environ").read_bytes().split(b"\0")
        except OSError:
            continue
        if b"YAHTZEE_CALLER=%d" % parent in variables:
            found.add(int(process.name))
    return found


def wait_for(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    raise AssertionError("it did not happen within a minute")


def first_move(dice):
    return yahtzee.advise(dice, card="open=fh+ls+c,yahtzee=0")[0].move


@unittest.skipUnless(sys.platform == "linux", "processes are found in /proc")
class ProcessTest(unittest.TestCase):
    def setUp(self):
        self.want = [first_move(dice) for dice in DICE]
        yahtzee.close()
        self.assertEqual(programs(os.getpid()), set())

    def test_threads_share_one_process(self):
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(first_move, DICE)), self.want)
        first = programs(os.getpid())
        yahtzee.solve("open=c,yahtzee=0")
        self.assertEqual(len(first), 1)
        self.assertEqual(programs(os.getpid()), first)

    def test_workers_have_their_own_even_while_a_thread_asks(self):
        stop = threading.Event()

        def ask_on():
            while not stop.is_set():
                self.assertEqual(list(map(first_move, DICE)), self.want)

        with ThreadPoolExecutor() as threads:
            asking = threads.submit(ask_on)
            try:
                for method in "fork", "spawn":
                    self.check_pool(multiprocessing.get_context(method))
            finally:
                stop.set()
            asking.result()

    def check_pool(self, context):
        with context.Pool(2) as pool:
            moves = pool.map_async(first_move, DICE).get(60)
            workers = [each.pid for each in multiprocessing.active_children()]
        self.assertEqual(moves, self.want)
        wait_for(lambda: not any(map(programs, workers)))

    def test_an_interrupt_ends_the_work_and_the_next_call_starts_anew(self):
        def interrupt():
            wait_for(lambda: programs(os.getpid()))
            time.sleep(0.1)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

        usual = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, usual)
        for call in (
            lambda: yahtzee.simulate(games=10**12),
            lambda: yahtzee.decisions(games=10**9),
            lambda: yahtzee.solve(rules="yatzy", target=300),
            lambda: yahtzee.advise_many(DICE * 1000),
        ):
            threading.Thread(target=interrupt).start()
            self.assertRaises(KeyboardInterrupt, call)
            self.assertEqual(programs(os.getpid()), set())
        self.assertEqual(list(map(first_move, DICE)), self.want)

    def test_a_program_that_was_ended_is_started_again(self):
        first_move("11666")
        [program] = programs(os.getpid())
        os.kill(program, signal.SIGKILL)
        os.waitid(os.P_PID, program, os.WEXITED | os.WNOWAIT)
        self.assertEqual(first_move(DICE[0]), self.want[0])

    def test_the_program_ends_even_if_python_is_killed(self):
        code = "import yahtzee; yahtzee.simulate(games=10**12)"
        with subprocess.Popen([sys.executable, "-c", code]) as python:
            try:
                wait_for(lambda: programs(python.pid))
            finally:
                python.kill()
        wait_for(lambda: not programs(python.pid))

    def test_it_needs_neither_gymnasium_nor_the_path(self):
        code = """
import sys
sys.modules["gymnasium"] = None
import yahtzee
print(yahtzee.advise("11666")[0].move)
import yahtzee_env
"""
        done = subprocess.run(
            [sys.executable, "-c", code],
            env={"PATH": ""}, capture_output=True, text=True,
        )
        self.assertEqual(done.stdout, "hold 666\n")
        self.assertIn("pip install gymnasium", done.stderr)
