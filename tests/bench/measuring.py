"""Running a command for its time and memory."""

import os
import statistics
import subprocess
import time


def measure(*command, runs=3):
    """The answer, and the median of the seconds and of the peak MiB."""
    seconds, peaks = [], []
    for _ in range(runs):
        started = time.perf_counter()
        run = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        answer = run.stdout.read().strip()
        peaks.append(os.wait4(run.pid, 0)[2].ru_maxrss / 1024)
        seconds.append(time.perf_counter() - started)
    return {"answer": answer, "seconds": statistics.median(seconds), "peak": statistics.median(peaks)}
