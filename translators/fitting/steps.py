"""The steps of a fit. Each keeps its result on disk for the next."""

import gc
import logging
import pickle
from argparse import Namespace
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property
from multiprocessing import get_context
from typing import Any, TypeVar

import numpy as np

from sayso_translators.names.knowledge import Knowledge
from sayso_translators.scoring import counts, weights
from sayso_translators.scoring.network import NETWORKS, Network
from sayso_translators.translator import Translator
from translators.fitting.aligning import Aligned, aligned, without_opinion
from translators.fitting.cases import FOLDS, Case, all_cases, fold_of, line_phrases
from translators.fitting.counting import counted, merged
from translators.fitting.networks import items_for_networks
from translators.fitting.other_files import as_on_first_try, other_file_cases
from translators.fitting.reading import Candidate, Example, examples, pause_examples
from translators.fitting.regression import KEPT, Regression
from translators.fitting.report import failures, report, verdict_on
from translators.fitting.workspaces import in_workspaces

T = TypeVar("T")
Reads = dict[tuple[str, int], tuple[list[Example], dict[str, float]]]
"""For each suite and each read of it: the examples, and the weights that they were read with."""

WORKERS = 2
READ_FIFTHS = {"natural": 2, "talk": 2}
"""The networks learn from all cases. A first read takes only so many fifths of these, and a later one the rest."""
PAUSE_EVERY = 10
SMALLEST_CHANGE = 0.02
LEFT_OUT = (*range(FOLDS), None)


class Fit:
    def __init__(self, args: Namespace) -> None:
        self._args, self._knowledge = args, Knowledge()
        self._loaded: dict[str, Any] = {}

    def align(self) -> None:
        NETWORKS["roles"] = without_opinion()
        kept: dict[str, Aligned] = self._load("align") if self._args.only_unaligned else {}
        lines = [case for case in self._cases if case.line]

        def in_package(package: str) -> dict[str, Aligned]:
            own = [case for case in lines if _package_of(case) == package and case.id not in kept]
            return {
                case.id: one for case in in_workspaces(own, self._knowledge) if (one := aligned(case, self._knowledge))
            }

        parts = _in_workers(in_package, sorted(set(map(_package_of, lines))))
        alignments = kept | {id: one for part in parts for id, one in part.items()}
        print(f"The grammar can make {sum(case.id in alignments for case in lines)} of {len(lines)} lines.")
        self._keep("align", alignments)

    def networks(self) -> None:
        by_fold: dict[int | None, dict[str, Network]] = {fold: {} for fold in LEFT_OUT}
        for name, items in items_for_networks(self._cases, self._load("align")).items():
            for fold, network in zip(LEFT_OUT, _in_workers(items.network, LEFT_OUT), strict=True):
                by_fold[fold][name] = network
            count, right, surprise = np.sum([items.scores(by_fold[fold][name], fold) for fold in range(FOLDS)], axis=0)
            print(f"{name}: {right / count:.1%} of {count:.0f} right when left out, at {surprise / count:.3f} nats.")
            by_fold[None][name].save(name)
        self._keep("networks", by_fold)

    def counts(self) -> None:
        own = {row["source"] for row in line_phrases()}
        folds = {
            (case.source, case.document.language.id): case.fold
            for case in self._cases
            if case.line and case.source in own
        }
        packages = list(zip(_in_workers(counted, folds), folds.values(), strict=True))
        by_fold = {left_out: merged(one for one, fold in packages if fold != left_out) for left_out in LEFT_OUT}
        by_fold[None].save()
        self._keep("counts", by_fold)

    def read(self) -> None:
        parts = _in_workers(self._read_package, sorted(set(map(_package_of, self._cases))))
        found = [example for part in parts for example in part]
        earlier: Reads = self._load("read") if self._args.suites else {}
        # A case's first reading stays, or the fit would forget the rivals that it has beaten.
        reread = set(map(_key, found))
        for own, _ in earlier.values():
            own[:] = [one for one in own if _key(one) not in reread or any(rival.is_right for rival in one.candidates)]
        known = {_key(one) for own, _ in earlier.values() for one in own}
        found = [one for one in found if not (_key(one) in known and verdict_on(one).share_of_right > KEPT)]
        suites = {suite: [one for one in found if one.suite == suite] for suite in {one.suite for one in found}}
        self._keep("read", earlier | {(suite, len(earlier)): (own, weights.fitted()) for suite, own in suites.items()})

    def weights(self) -> None:
        found = [example for own, then in self._load("read").values() for example in _as_now(own, then)]
        regression = Regression(found, weights.fitted())
        *by_fold, changes = _in_workers(regression.changes, LEFT_OUT)
        folds = ([one for one in found if one.fold == fold] for fold in range(FOLDS))
        left_out = [one for own, moved in zip(folds, by_fold, strict=True) for one in regression.recosted(own, moved)]
        print(*report(left_out), sep="\n")
        (self._args.work / "failures.tsv").write_text("\n".join(failures(left_out)), "utf-8")
        moved = zip(regression.names, changes, strict=True)
        rows = (f"{name}\t{change:.2f}\n" for name, change in moved if abs(change) >= SMALLEST_CHANGE)
        weights.FITTED.write_text("".join(rows), "utf-8")

    def _read_package(self, package: str) -> list[Example]:
        """Each case is read with networks and counts that have not seen its speaker or project."""
        suites, translator, found = self._args.suites, Translator(self._knowledge), list[Example]()
        own = [case for case in self._cases if _package_of(case) == package and _is_sampled(case, not suites)]
        paused = [case for case in own if case.source and case.line and len(case.turns[0].words) > 3][::PAUSE_EVERY]
        paused = paused if not suites or "pauses" in suites else []
        others = [case for case in self._cases if case.suite in ("requests", "talk")]
        chosen = {case.id for case in own if not suites or case.suite in suites}
        for case in in_workspaces([case for case in own if case.id in chosen or case in paused], self._knowledge):
            left_out = None if case.importance > 1 else case.fold
            NETWORKS.update(self._load("networks")[left_out])
            counts.use(self._load("counts")[left_out])
            neighbours = [other for other in own if other.line and other.document.path == case.document.path]
            try:
                if case.id in chosen:
                    with as_on_first_try(case):
                        found += examples(case, translator, case.id in self._load("align"))
                if case in paused:
                    found += pause_examples(case, neighbours if fold_of(case.id) > 1 else others, translator)
            except Exception:  # One fault must not cost the whole run.
                logging.exception("%s could not be read: %s", case.id, " ".join(case.turns[0].words))
        return found

    @cached_property
    def _cases(self) -> list[Case]:
        return [*all_cases(self._args.also), *other_file_cases()][:: self._args.every]

    def _load(self, step: str) -> Any:
        if step not in self._loaded:
            self._loaded[step] = pickle.loads((self._args.work / step).read_bytes())
        return self._loaded[step]

    def _keep(self, step: str, result: object) -> None:
        self._args.work.mkdir(exist_ok=True)
        (self._args.work / step).write_bytes(pickle.dumps(result))


def _key(example: Example) -> tuple[str, str, str]:
    return example.suite, example.id, example.words


def _is_sampled(case: Case, is_first_read: bool) -> bool:
    if case.importance > 1 or case.suite not in READ_FIFTHS:
        return True
    return (fold_of(f"{case.id} ") < READ_FIFTHS[case.suite]) == is_first_read


def _as_now(found: list[Example], then: dict[str, float]) -> list[Example]:
    """Examples that were read under other weights, with the costs that they would have now."""
    now = weights.fitted()

    def moved(one: Candidate) -> Candidate:
        change = sum(count * (now.get(name, 0) - then.get(name, 0)) for name, count in one.features.items())
        return one._replace(cost=one.cost + change)

    return [
        one._replace(candidates=[*map(moved, one.candidates)], missed=one.missed and moved(one.missed)) for one in found
    ]


def _package_of(case: Case) -> str:
    """Cases without a workspace are shared out too."""
    return case.source or str(fold_of(case.id))


_jobs: list[Callable[[Any], Any]] = []


def _run_job(argument: object) -> Any:
    return _jobs[-1](argument)


def _in_workers(job: Callable[[Any], T], arguments: Iterable[object]) -> list[T]:
    """The workers are forked, so that they have the job and its data without copying them."""
    _jobs.append(job)
    gc.freeze()
    gc.set_threshold(200_000)  # Tracing makes millions of small objects, and the collector would keep walking them.
    with ProcessPoolExecutor(WORKERS, get_context("fork")) as pool:
        return list(pool.map(_run_job, arguments))
