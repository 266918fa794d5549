"""A whole `zerohp roll` process against a Python process that imports Avrae's d20 and rolls once.

d20 goes in a throwaway virtual environment. The commands take turns, after one run each to write their bytecode.
Time is the median wall time. Memory is the largest resident size, where the system reports one.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import venv
from pathlib import Path
from statistics import median

RUNS = 31
MOST_RATIO = 1.2
MOST_MB = 60
D20 = "d20==1.1.2"
ROLLS = [
    "horrible-wounds type=sharp hp=1 damage=5 con=16",
    "horrible-wounds --crits critical-hits hp=1 damage=5 con=16",
    "death-and-dismemberment hp=3 damage=7",
    "goddess-blade hp=3 damage=7 --json",
    *("cripples-and-crutches", "critical-hits", "5e", "pf2e", "shadowdark", "cairn", "mork-borg", "dcc", "old-school"),
]

# Compiling the source on every run would slow each process alike, and flatter every ratio to a roll.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def yardstick(folder):
    venv.create(folder, with_pip=False, symlinks=os.name != "nt")
    python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
    subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "--quiet", D20], check=True)
    return [python, "-c", "import d20; print(d20.roll('1d20+5'))"]


def run(command):
    """Seconds, and megabytes or 0."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        megabytes = 0
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
            megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    if process.returncode:
        sys.exit(f"{command} failed.")
    return time.perf_counter() - start, megabytes


def main():
    zerohp = shutil.which("zerohp", path=sysconfig.get_path("scripts"))
    with tempfile.TemporaryDirectory() as folder:
        commands = {"import d20, and roll once": yardstick(folder)}
        commands |= {f"roll {words}": [zerohp, "roll", *words.split(), "--seed", "1"] for words in ROLLS}
        turns = [[run(command) for command in commands.values()] for _ in range(RUNS + 1)][1:]
    times = [median(seconds for seconds, _ in runs) for runs in zip(*turns, strict=True)]
    peaks = [max(megabytes for _, megabytes in runs) for runs in zip(*turns, strict=True)]
    print(f"{f'Median of {RUNS} runs (at most {MOST_RATIO}x and {MOST_MB} MB)':66}{'time':>7}{'ratio':>8}{'memory':>9}")
    for name, seconds, peak in zip(commands, times, peaks, strict=True):
        print(f"{name:66}{seconds * 1000:4.0f} ms{seconds / times[0]:7.2f}x{f'{peak:.0f} MB' if peak else '-':>9}")
    return max(times) > MOST_RATIO * times[0] or max(peaks[1:]) > MOST_MB


if __name__ == "__main__":
    sys.exit(main())
