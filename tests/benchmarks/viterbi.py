"""How Viterbi's CPU time grows with states and observations, and how it compares with hmmlearn's.

python -m tests.benchmarks.viterbi [--full] [--plot docs/images/viterbi.png]
"""

import argparse
import time
import tracemalloc
from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM
from scipy.sparse import csr_array

from sayso_recognizer import viterbi

SYMBOLS = 16
MOST_DENSE = 10_000
BEAM = 10.0
OBSERVATIONS = (10, 100, 500, 900)
STATES = (10, 100, 1_000, 10_000, 100_000, 1_000_000)

random = np.random.default_rng(0)


def distributions(*shape):
    weights = random.random(shape)
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def model(states, dense):
    """A sparse state leads to itself, to the next, and to one more that is anywhere, as in a grammar."""
    if dense:
        return distributions(states), distributions(states, states), distributions(states, SYMBOLS)
    sources = np.arange(states)
    targets = np.column_stack([sources, sources + 1, sources + random.integers(2, states, states)]) % states
    arcs = csr_array((distributions(states, 3).ravel(), (sources.repeat(3), targets.ravel())), shape=(states, states))
    return distributions(states), arcs, distributions(states, SYMBOLS)


def timed(work):
    """The result, and the least CPU time of up to five runs."""
    times = []
    while len(times) < 5 and sum(times) < 0.3:
        started = time.process_time()
        result = work()
        times.append(time.process_time() - started)
    return result, min(times)


def compare(states, dense):
    start, transitions, emissions = model(states, dense)
    observations = random.integers(SYMBOLS, size=100)
    other = CategoricalHMM(states, n_features=SYMBOLS)
    other.startprob_, other.emissionprob_ = start, emissions
    other.transmat_ = transitions if dense else transitions.toarray()
    (expected, _), theirs = timed(partial(other.decode, observations[:, None]))
    for form, matrix in {"sparse" if not dense else "dense": transitions, "dense": other.transmat_}.items():
        (_, found), ours = timed(partial(viterbi, start, matrix, emissions, observations))
        assert np.isclose(found, expected)
        print(
            f"{states:,} states with {'all' if dense else 'three'} arcs, given as a {form} matrix, 100 observations: "
            f"hmmlearn {1000 * theirs:,.0f} ms, Sayso {1000 * ours:.1f} ms, {theirs / ours:,.0f} times as fast"
        )


def scaling(sizes):
    """Seconds by kind, number of observations and number of states."""
    times = {kind: {count: {} for count in OBSERVATIONS} for kind in ("dense", "sparse", f"beam of {BEAM:.0f} nats")}
    print(f"| Transitions | States | {' | '.join(map(str, OBSERVATIONS))} |\n|{' --- |' * 6}")
    for kind, table in times.items():
        for states in (size for size in sizes if kind != "dense" or size <= MOST_DENSE):
            run = partial(viterbi, *model(states, kind == "dense"), beam=BEAM if "beam" in kind else None)
            for count in OBSERVATIONS:
                table[count][states] = timed(partial(run, random.integers(SYMBOLS, size=count)))[1]
            cells = " | ".join(f"{1000 * table[count][states]:,.1f} ms" for count in OBSERVATIONS)
            print(f"| {kind} | {states:,} | {cells} |", flush=True)
    arguments = model(sizes[-1], dense=False)
    tracemalloc.start()
    viterbi(*arguments, random.integers(SYMBOLS, size=OBSERVATIONS[-1]))
    print(f"Memory of the largest exact run, beyond its arguments: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")
    return times


def plot(times, path):
    from matplotlib.figure import Figure

    figure = Figure((10, 3.6), layout="constrained")
    panels = figure.subplots(1, len(times), sharex=True, sharey=True)
    for panel, (kind, table) in zip(panels, times.items(), strict=True):
        for count, seconds in table.items():
            panel.loglog(list(seconds), list(seconds.values()), marker="o", label=f"{count} observations")
        panel.plot(10_000, 1.75, "kx", label="published limit (500)")
        panel.set(title=kind.capitalize(), xlabel="States")
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("CPU time (s)")
    panels[-1].legend(loc="upper left", fontsize="small")
    figure.savefig(path, dpi=85)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true", help="go on to a million states")
    parser.add_argument("--plot", metavar="PNG")
    args = parser.parse_args()
    for dense, beam in (True, None), (False, None), (False, BEAM):
        viterbi(*model(100, dense), [0, 1], beam=beam)  # Loads the compiled code.
    compare(1_000, dense=True)
    compare(3_000, dense=False)
    times = scaling(STATES if args.full else STATES[:3])
    if args.plot:
        plot(times, args.plot)


if __name__ == "__main__":
    main()
