#!/usr/bin/env python3
"""Times counterweight-cli beside its peers, and prints the table for docs/performance.md.

Needs imbalanced-learn and openpyxl. All the tables are simulated, except one given with --table.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import imblearn
import numpy as np
import pandas as pd
from imblearn.combine import SMOTEENN, SMOTETomek
from imblearn.over_sampling import ADASYN, SMOTE, SMOTENC, BorderlineSMOTE
from imblearn.pipeline import make_pipeline
from imblearn.under_sampling import (EditedNearestNeighbours, NearMiss, OneSidedSelection,
                                     TomekLinks)
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

MOST_RUNS = 5
ENOUGH_SECONDS = 3
N_LEVELS = 6

SAMPLERS: dict[str, tuple[str, Any]] = {
    "tomek": ("Tomek links", TomekLinks(n_jobs=-1)),
    "oss": ("One-sided selection", OneSidedSelection(n_jobs=-1, random_state=0)),
    "enn": ("ENN", EditedNearestNeighbours(n_jobs=-1)),
    "smote-tomek": ("SMOTE + Tomek", SMOTETomek(n_jobs=-1, random_state=0)),
    "smote-enn": ("SMOTE + ENN", SMOTEENN(n_jobs=-1, random_state=0)),
    "nearmiss:version=1": ("NearMiss 1", NearMiss(version=1, n_jobs=-1)),
    "nearmiss:version=2": ("NearMiss 2", NearMiss(version=2, n_jobs=-1)),
    "nearmiss:version=3,ratio=1": ("NearMiss 3", NearMiss(version=3, n_jobs=-1)),
    "smote": ("SMOTE", SMOTE(random_state=0)),
    "borderline-smote": ("Borderline-SMOTE", BorderlineSMOTE(random_state=0)),
    "adasyn": ("ADASYN", ADASYN(random_state=0)),
}
MAIN_SAMPLERS = ["smote", "tomek", "nearmiss:version=1", "smote-tomek"]


@dataclass(frozen=True)
class Shape:
    rows: int = 50_000
    rare: int = 250
    numbers: int = 30
    categories: int = 0
    classes: int = 2

    def __str__(self) -> str:
        mixed = f" + {self.categories} categories" if self.categories else ""
        classes = f"{self.rare:,} rare" if self.classes == 2 else f"{self.classes} classes"
        return f"{self.rows:,} × {self.numbers:,}{mixed}, {classes}"


UNKIND = [Shape(numbers=200), Shape(rare=10_000), Shape(numbers=20, categories=10)]
LARGE = [Shape(), Shape(100_000, 5000), Shape(284_807, 492), Shape(500_000)]
SMALL = Shape(11_183, 260, 6)
WIDE = Shape(2000, 100, 3000)
MODELS = [("forest", Shape(7000, 1800, 3, 16)), ("logistic", Shape(12_000, 0, 100, classes=40)),
          ("logistic", Shape(2000, 100)), ("logistic", Shape(2000, 100, 300)), ("logistic", WIDE),
          ("forest", WIDE), ("boosting", WIDE), ("knn", Shape(20_000))]


@dataclass(frozen=True)
class Case:
    """Each of the two functions does the work once and returns the seconds it took."""

    work: str
    table: str
    ours: Callable[[], float]
    peer: Callable[[], float] | None


def simulate_classes(shape: Shape, random: np.random.Generator) -> pd.DataFrame:
    """Overlapping normal clouds, each a tenth smaller than the one before."""
    shares = 0.9 ** np.arange(shape.classes)
    labels = random.choice(shape.classes, shape.rows, p=shares / shares.sum())
    centres = random.normal(0, 0.3, (shape.classes, shape.numbers))
    values = centres[labels] + random.normal(size=(shape.rows, shape.numbers))
    return pd.DataFrame(values.round(4)).add_prefix("x").assign(label=[f"c{n}" for n in labels])


def simulate(shape: Shape) -> pd.DataFrame:
    """Heavy-tailed clusters with three kinds of rare row, shaped like card fraud."""
    random = np.random.default_rng(0)
    if shape.classes > 2:
        return simulate_classes(shape, random)
    cluster = random.integers(12, size=shape.rows)
    centres = random.normal(0, 1.5, (12, shape.numbers)) * np.linspace(1, 0.2, shape.numbers)
    values = centres[cluster] + random.standard_t(5, (shape.rows, shape.numbers))
    rare = random.permutation(shape.rows) < shape.rare
    shifts = random.normal(0, 2, (3, shape.numbers)) * (np.arange(shape.numbers) < 10)
    strength = random.uniform(0.1, 1.6, (shape.rare, 1))
    values[rare] += shifts[random.integers(3, size=shape.rare)] * strength
    table = pd.DataFrame(values.round(6)).add_prefix("x")
    for column in range(shape.categories):
        typical = random.integers(N_LEVELS, size=12)[cluster]
        stray = random.integers(N_LEVELS, size=shape.rows)
        levels = np.where(random.random(shape.rows) < 0.5, typical, stray)
        table[f"k{column}"] = np.array(list("abcdef"))[levels]
    return table.assign(label=np.where(rare, "fraud", "ok"))


def timed(work: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def best_of(run: Callable[[], float]) -> float:
    times: list[float] = []
    while len(times) < MOST_RUNS and sum(times) < ENOUGH_SECONDS:
        times.append(run())
    return min(times)


def split(table: pd.DataFrame) -> tuple[pd.DataFrame, Any]:
    """The features, and the last column as 1 for its rarest class and 0 for the others."""
    labels = table.iloc[:, -1]
    return table.iloc[:, :-1], (labels == labels.value_counts().idxmin()).to_numpy(int)


def peer_resample(sampler: str, features: pd.DataFrame, labels: Any) -> None:
    numbers = StandardScaler().fit_transform(features.select_dtypes("number").to_numpy())
    words = features.select_dtypes(exclude="number")
    if words.empty:
        SAMPLERS[sampler][1].fit_resample(numbers, labels)
        return
    # Only SMOTE-NC takes categories; the peer's other samplers need indicator columns.
    mixed = pd.concat([pd.DataFrame(numbers).add_prefix("x"), words], axis=1)
    if sampler.startswith("smote"):
        mixed, labels = SMOTENC(list(words.columns), random_state=0).fit_resample(mixed, labels)
    if sampler != "smote":
        cleaner = SAMPLERS[sampler.removeprefix("smote-")][1]
        cleaner.fit_resample(pd.get_dummies(mixed, dtype=float).to_numpy(), labels)


def peer_compare(features: pd.DataFrame, labels: Any) -> None:
    models = [LogisticRegression(), RandomForestClassifier(),
              HistGradientBoostingClassifier(early_stopping=False)]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for sampler in [None, *(SAMPLERS[name][1] for name in MAIN_SAMPLERS)]:
        for model in models:
            cross_val_predict(make_pipeline(StandardScaler(), sampler, model), features.to_numpy(),
                              labels, method="predict_proba", cv=folds, n_jobs=-1)


def peer_evaluate(model: str, table: pd.DataFrame) -> None:
    peers = {"logistic": make_pipeline(StandardScaler(), LogisticRegression(max_iter=1000)),
             "forest": RandomForestClassifier(n_jobs=-1),
             "boosting": HistGradientBoostingClassifier(early_stopping=False),
             "knn": make_pipeline(StandardScaler(), KNeighborsClassifier(15, n_jobs=-1))}
    cross_val_predict(peers[model], pd.get_dummies(table.iloc[:, :-1], dtype=float).to_numpy(),
                      table.iloc[:, -1], cv=StratifiedKFold(5, shuffle=True, random_state=0))


class Bench:
    """Lists the cases. A table is simulated and written only once a case needs it."""

    def __init__(self, program: Path, folder: Path, real_table: Path | None) -> None:
        self.program = program
        self.folder = folder
        self.real_table = real_table
        self.table = cache(simulate)

    def path(self, shape: Shape) -> Path:
        path = self.folder / f"{shape}.csv"
        if not path.exists():
            self.table(shape).to_csv(path, index=False)
        return path

    def run(self, *arguments: object) -> Any:
        command = [str(part) for part in (self.program, *arguments, "--json")]
        return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)

    def stage(self, stage: str, command: str, shape: Shape, *options: str) -> float:
        return float(self.run(command, self.path(shape), *options)["seconds"][stage])

    def resampling(self, sampler: str, shape: Shape) -> Case:
        return Case(SAMPLERS[sampler][0], str(shape),
                    partial(self.stage, "resample", "resample", shape, f"--sampler={sampler}"),
                    lambda: timed(peer_resample, sampler, *split(self.table(shape))))

    def reading(self, shape: Shape) -> Case:
        return Case("Reading the CSV (pandas)", str(shape),
                    partial(self.stage, "read", "inspect", shape),
                    lambda: timed(pd.read_csv, self.path(shape)))

    def workbook(self, shape: Shape) -> Case:
        @cache
        def path() -> Path:
            self.run("resample", self.path(shape), f"--output={self.folder}/table.xlsx")
            return self.folder / "table.xlsx"

        return Case("Reading .xlsx (pandas, openpyxl)", str(shape),
                    lambda: float(self.run("inspect", path())["seconds"]["read"]),
                    lambda: timed(pd.read_excel, path()))

    def comparison(self) -> Case:
        def path() -> Path:
            return self.real_table or self.path(SMALL)

        def table() -> pd.DataFrame:
            return pd.read_csv(path(), header=None) if self.real_table else self.table(SMALL)

        grid = [f"--sampler={name}" for name in MAIN_SAMPLERS]
        grid += [f"--model={name}" for name in ("logistic", "forest", "boosting")]
        return Case("15 scenarios × 5 folds",
                    self.real_table.name if self.real_table else str(SMALL),
                    lambda: timed(self.run, "compare", path(), *grid),
                    lambda: timed(peer_compare, *split(table())))

    def evaluation(self, shape: Shape) -> Case:
        return Case("SMOTE + Tomek, logistic, 5 folds", str(shape),
                    lambda: timed(self.run, "evaluate", self.path(shape), "--sampler=smote-tomek"),
                    None)

    def model(self, model: str, shape: Shape) -> Case:
        return Case(f"`{model}`, 5 folds", str(shape),
                    lambda: timed(self.run, "evaluate", self.path(shape), f"--model={model}"),
                    lambda: timed(peer_evaluate, model, self.table(shape)))

    def scatter(self, shape: Shape) -> Case:
        return Case("`plot --sampler smote`", str(shape),
                    lambda: timed(self.run, "plot", self.path(shape), "--sampler=smote",
                                  f"--output={self.folder}/scatter.png"), None)

    def cases(self) -> Iterator[tuple[str, Case]]:
        yield from (("samplers", self.resampling(sampler, Shape())) for sampler in SAMPLERS)
        yield "reading", self.reading(Shape())
        yield "reading", self.workbook(Shape(500_000))
        yield "comparison", self.comparison()
        yield from (("models", self.model(model, shape)) for model, shape in MODELS)
        yield "models", self.scatter(WIDE)
        for shape in UNKIND:
            yield from (("unkind", self.resampling(sampler, shape)) for sampler in MAIN_SAMPLERS)
        yield from (("large", self.evaluation(shape)) for shape in LARGE)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def report(case: Case, with_peer: bool) -> str:
    ours = best_of(case.ours)
    cells = [case.work, case.table, duration(ours), "", ""]
    if case.peer and with_peer:
        theirs = best_of(case.peer)
        cells[3:] = [duration(theirs), f"{theirs / ours:.{int(theirs < 10 * ours)}f}×"]
    return f"| {' | '.join(cells)} |"


def describe_machine() -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores; "
            f"imbalanced-learn {imblearn.__version__}, pandas {pd.__version__}.")


def main() -> None:
    parts = ["samplers", "reading", "comparison", "models", "unkind", "large"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the counterweight-cli to time")
    parser.add_argument("--part", action="append", choices=parts, help="repeatable; default: all")
    parser.add_argument("--match", default="", metavar="TEXT",
                        help="only the rows whose work or table holds this text")
    parser.add_argument("--no-peer", action="store_true", help="time Counterweight alone")
    parser.add_argument("--table", type=Path, metavar="CSV",
                        help="for the comparison: numbers, then the class, with no header")
    options = parser.parse_args()

    print(describe_machine(), end="\n\n")
    print("| Work | Table | Counterweight | Peer | Faster by |\n|---|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for part, case in Bench(options.program.resolve(), Path(folder), options.table).cases():
            wanted = options.match.lower() in f"{case.work} {case.table}".lower()
            if wanted and part in (options.part or parts):
                print(report(case, not options.no_peer), flush=True)


if __name__ == "__main__":
    main()
