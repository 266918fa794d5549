"""The odds against three yardsticks: a plain roll, icepool models of the same questions, and d20 rolling dice."""

import json
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from math import inf
from operator import truediv
from pathlib import Path
from statistics import median

from bench_roll import run, yardstick

import zerohp
from zerohp.engine import Answers, resolve, set_up
from zerohp.odds import career, first_blow, plan

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

import icepool_models as models  # noqa: E402

RUNS = 7
COMMAND = shutil.which("zerohp", path=sysconfig.get_path("scripts"))
INJURY_SYSTEMS = ["horrible-wounds", "death-and-dismemberment", "cripples-and-crutches", "goddess-blade"]
HARD_QUESTIONS = [
    "odds horrible-wounds hp=6 damage=9 --then hit --then hit",
    "odds goddess-blade --crits critical-hits damage=1",
    "compare hp=1d8 con=3d6 damage=1..20",
    "career cripples-and-crutches --times 20",
]
HARDER_CAREERS = [
    "horrible-wounds type=ballistic",
    "horrible-wounds type=toxic",
    "goddess-blade type=cold",
    "cripples-and-crutches damage=1d8+4",
]
SAMPLES = 100_000
SHEET = ["dead", "hp", "max_hp", "str", "dex", "con", "int", "wis", "cha", "dies_in", "bed_rest", "maimed"]
TIME_D20 = """
import d20, json, sys, time
dice = json.load(sys.stdin)
def once():
    start = time.process_time()
    for each in dice:
        d20.roll(each)
    return time.process_time() - start
print(min(once() for _ in range(3)))
"""


def seconds(work, before=lambda: None):
    before()
    start = time.process_time()
    work()
    return time.process_time() - start


def least_times(*jobs, runs=RUNS):
    """They take turns, so that a busy spell of the machine falls on all alike."""
    return list(map(min, zip(*([seconds(*job) for job in jobs] for _ in range(runs)), strict=True)))


def against_a_roll(words, runs=RUNS):
    """A whole process's time as a multiple of a plain roll's under the same ruleset, and its megabytes."""
    turns = [(run([COMMAND, "roll", words[1]]), run([COMMAND, *words, "--json"])) for _ in range(runs)]
    ratio = median(asked[0] for _, asked in turns) / median(roll[0] for roll, _ in turns)
    return ratio, max(asked[1] for _, asked in turns)


def whole_processes():
    passed = True
    for folder in ("odds", "games"):
        cases = json.loads((TESTS / folder / "cases.json").read_text())
        ratios, megabytes = zip(*(against_a_roll(["odds", *shlex.split(case["args"])]) for case in cases), strict=True)
        print(f"{len(cases)} cases in tests/{folder} as whole processes, against a plain roll (at most 3x and 200 MB)")
        print(f"  median {median(ratios):.2f}x, worst {max(ratios):.2f}x, most memory {max(megabytes):.0f} MB")
        passed = passed and max(ratios) <= 3 and max(megabytes) <= 200
    return passed


def a_career(line):
    words = ["career", *line.split()]
    ratio, megabytes = against_a_roll(words, runs=3)
    # Weighed here, it would swell this process, whose size each child's peak memory starts from.
    printed = subprocess.check_output([COMMAND, *words, "--json"], stderr=subprocess.DEVNULL)
    exact = sum(point["figures"]["dead"]["exact"] for point in json.loads(printed)["points"])
    print(f"  {line:40}{ratio:5.1f}x {megabytes:4.0f} MB, {exact} exact")
    return ratio if megabytes <= 300 and exact >= 5 else inf


def careers():
    print("Careers as whole processes, against a plain roll (five falls: exact, 20x and 300 MB; twenty: 5 times that)")
    ratios = [(a_career(name), a_career(f"{name} --times 20")) for name in INJURY_SYSTEMS]
    print("Harder careers than the defaults, which have no limit")
    for line in HARDER_CAREERS:
        a_career(line)
    return all(five <= 20 and twenty <= 5 * five for five, twenty in ratios)


def first_figures():
    print("Seconds until a hard question shows its first figure, and until it ends (at most 2 for the first)")
    waits = []
    for line in HARD_QUESTIONS:
        start = time.perf_counter()
        with subprocess.Popen([COMMAND, *shlex.split(line)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as asked:
            next(shown for shown in asked.stdout if b"%" in shown)
            waits.append(time.perf_counter() - start)
            asked.stdout.read()
        print(f"  {waits[-1]:4.1f} {time.perf_counter() - start:5.1f}  {line}")
    return max(waits) <= 2


def against_icepool():
    def blows(count):
        return lambda: zerohp.weigh("death-and-dismemberment", of="dead", hp=6, damage=9, then=["hit"] * (count - 1))

    def forget():
        plan._index.cache_clear()

    questions = {
        "damage 1..20": (
            lambda: zerohp.compare("horrible-wounds", of="dead", hp=5, damage=range(1, 21)),
            lambda: [models.chances(models.horrible_dead_at_once(5, damage)) for damage in range(1, 21)],
        ),
        "five blows": (blows(5), lambda: models.chances(models.dismemberment_dead_after(5, 6, 9))),
        "first aid over a clock": (
            lambda: zerohp.weigh("death-and-dismemberment", of="dead", hp=6, damage=9, then=["tend 1 hour"]),
            lambda: models.chances(models.dismemberment_dead_if_tended(0)),
        ),
        "death saves": (
            lambda: zerohp.weigh("5e", of="dead", hp=5, max_hp=20, damage=7, then=["wait 1 minute"]),
            lambda: models.chances(models.fifth_edition_dead_unaided()),
        ),
        "a career's fates": (
            lambda: career(first_blow(zerohp.load("goddess-blade"), {"hp": 5, "damage": 8}), 5, with_losses=False),
            lambda: models.chances(models.goddess_sharp_career(5, -3)),
        ),
    }
    print("In process, against icepool (the first three: at most 1x, and 2x the first time)")
    ratios = []
    for name, (ours, theirs) in questions.items():
        first, again, model = least_times((ours, forget), (ours,), (theirs,), runs=21)
        ratios.append((again / model, first / model))
        print(f"  {name:24}{again * 1000:6.1f} ms {again / model:6.2f}x   first {first / model:6.2f}x")
    growth = truediv(*least_times((blows(50),), (blows(5),)))
    print(f"  50 blows against 5 (about 10x): {growth:.1f}x")
    return all(again <= 1 and first <= 2 for again, first in ratios[:3]) and growth <= 12


def against_d20():
    print(f"Pace of {SAMPLES:,} sampled blows, against d20 rolling the dice that such blows ask for (at least 0.5x)")
    paces = []
    with tempfile.TemporaryDirectory() as folder:
        python = yardstick(folder)[0]
        for name in [*INJURY_SYSTEMS, "critical-hits"]:
            rules = zerohp.load(name)
            given, played = {"hp": 5, "damage": 8}, [Answers(seed=seed) for seed in range(2_000)]
            for answers in played:
                resolve(set_up(rules, given, rules.example), answers)
            dice = [str(question.dice) for answers in played for question, _ in answers.given if question.dice]
            rolled = subprocess.run([python, "-c", TIME_D20], input=json.dumps(dice), capture_output=True, text=True)

            def sample(rules=rules, given=given):
                zerohp.weigh(rules, given, of=SHEET, then=rules.example, sample=SAMPLES)

            ours = least_times((sample,), runs=3)[0] / SAMPLES
            paces.append(float(rolled.stdout) / len(played) / ours)
            print(f"  {name:26}{1 / ours:9,.0f} a second {paces[-1]:6.2f}x")
    return min(paces) >= 0.5


if __name__ == "__main__":
    sys.exit(not all([whole_processes(), careers(), first_figures(), against_icepool(), against_d20()]))
