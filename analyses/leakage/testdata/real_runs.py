"""Hold nbcheck's verdicts against what pandas and scikit-learn really do.

usage: real_runs.py NBCHECK [COUNT]

Generates small programs and runs each twice, the second time with other values in the test rows. If the
training features change, they depend on the test rows. Each target is its row's number, which shows overlap.
"""

import contextlib
import importlib
import inspect
import io
import json
import random
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

ROWS = 120
HEAD = """import numpy as np
import pandas as pd
from imblearn.over_sampling import RandomOverSampler
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Ridge
from sklearn.model_selection import *
from sklearn.preprocessing import *
from sklearn.utils import resample, shuffle
df = pd.read_csv("data.csv")
"""
# What is done to a frame F, with C and D standing for columns.
STEPS = [
    "F['C'] = F['C'] - F['C'].mean()",
    "F['C'] = F['D'] / F['D'].max()",
    "F['C'] = np.log1p(F['C'].abs())",
    "F['C'] = F['D'] * 2",
    "F['C'] = 1.0",
    "F['C'] = F[['p', 'q']].mean(axis=1)",
    "F['C'] = F['C'].rank()",
    "F['C'] = F['C'].cumsum()",
    "F['C'] = F['D'].shift(1).fillna(0)",
    "F['C'] = F.groupby('g')['D'].transform('mean')",
    "F['C'] = F['g'].map(F.groupby('g')['D'].std()).fillna(0)",
    "F['C'] = F['C'].apply(lambda v: v * F['D'].sum())",
    "F['C'] = F.apply(lambda row: row['p'] + row['q'], axis=1)",
    "F['C'] = [v + 1 for v in F['D']]",
    "F['C'] = [v - min(F['D']) for v in F['D']]",
    "F['C'] = F['C'].values[::-1]",
    "F['C'] = F['C'] / F['C'].iloc[-1]",
    "F['C'] = np.where(F['D'] > F['D'].mean(), 1.0, 0.0)",
    "F['C'] = pd.cut(F['C'], 4, labels=False) * 1.0",
    "F.loc[F['g'] == 1, 'C'] = F['D'].mean()",
    "F[['C']] = StandardScaler().fit_transform(F[['C']])",
    "F[['p', 'q']] = normalize(F[['p', 'q']])",
    "F[['p', 'q']] = normalize(F[['p', 'q']], axis=0)",
    "F = F.assign(C=lambda t: t['D'] - t['D'].median())",
    "F = F.rename(columns={'p': 'q', 'q': 'p'})",
    "F = F.sample(frac=1, random_state=3)",
    "F = F.sort_values('g', kind='stable')",
    "F = F.reset_index(drop=True)",
    "F = F[F['g'] != 2].copy()",
    "F = F.dropna().copy()",
    "F = pd.concat([F, F.head(40)])",
    "F = pd.concat([F, resample(F[F['g'] == 0], random_state=1)])",
    "other = F\nother['C'] -= other['C'].min()",
    "other = F.copy()\nother['C'] -= other['C'].min()",
    "for c in ['p', 'q']:\n    F[c] = F[c] / F[c].std()",
    "for c in F.columns[:2]:\n    F[c] = F[c] / F[c].std()",
    "for c in F.columns[:2]:\n    F[c] = F[c] + 1",
    "for _ in range(len(F) // 30):\n    F['p'], F['q'], F['r'] = F['q'] + 0, F['r'] + 0, F['r'] - F['r'].mean()",
    "if F['D'].mean() > 20:\n    F['C'] = 0.0",
    "total = 0\nfor v in F['D']:\n    total += v\nF['C'] = F['C'] / total",
    "seen = {}\nfor k, v in zip(F['g'], F['D']):\n    seen[k] = v\nF['C'] = [seen[k] for k in F['g']]",
    "top = 0\nfor v in F['D']:\n    if v > top:\n        top = v\nF['C'] = F['C'].apply(lambda v: v / top)",
    "def centre(t):\n    t['C'] -= t['C'].mean()\ncentre(F)",
]
SPLITS = [
    "train, test = train_test_split(df, random_state=0)",
    "train, test = train_test_split(df, shuffle=False)",
    "train, _ = train_test_split(df, random_state=0)\n_, test = train_test_split(df, random_state=0)",
    "train, _ = train_test_split(df, random_state=0)\n_, test = train_test_split(df, random_state=1)",
    "train, _ = train_test_split(df, random_state=0)\n_, test = train_test_split(shuffle(df, random_state=1), random_state=0)",
    "train, test = df[:50], df[50:]",
    "train, test = df[:50], df[40:]",
    "train, test = df[:-20], df.tail(20)",
    "n = int(len(df) * 0.7)\ntrain, test = df.iloc[:n], df.iloc[n:]",
    "n = int(len(df) * 0.7)\ntrain, test = df.iloc[:n], df.iloc[n - 5:]",
    "train, test = df[df['g'] < 1], df[df['g'] >= 1]",
    "train, test = df[df['g'] <= 1], df[df['g'] >= 1]",
    "m = df['y'] % 3 == 0\ntrain, test = df[~m], df[m]",
    "train = df.sample(frac=0.7, random_state=0)\ntest = df.drop(train.index)",
    "train = df.sample(frac=0.7, random_state=0).reset_index(drop=True)\ntest = df.drop(train.index, errors='ignore')",
    "train, test = df.sample(frac=0.7, random_state=0), df.sample(frac=0.3, random_state=1)",
    "a, b = next(KFold(3, shuffle=True, random_state=0).split(df))\ntrain, test = df.iloc[a], df.iloc[b]",
    "a, b = next(KFold(3).split(df))\ntrain, test = df.iloc[a], df.sample(frac=1, random_state=2).iloc[b]",
    "np.random.seed(0)\no = np.random.permutation(len(df))\ntrain, test = df.iloc[o[:50]], df.iloc[o[50:]]",
    "df, _ = RandomOverSampler(random_state=0).fit_resample(df, df['g'] == 0)\ntrain, test = train_test_split(df, random_state=0)",
    "_, test = train_test_split(df, random_state=0)\ntrain = df",
]
FEATURES = ["F[['p', 'q']]", "F[['r']]", "F.drop(columns=['y', 'p'])", "F.iloc[:, :2]", "F[['p', 'r']].values"]
TAIL = "model = Ridge()\nmodel.fit(X_train, train['y'])\nmodel.score(X_test, test['y'])\n"


def generate(pick: random.Random) -> str:
    def steps(frame: str, most: int) -> list[str]:
        chosen = pick.choices(STEPS, k=pick.randint(0, most))
        return [s.replace("F", frame).replace(frame + "alse", "False").replace("'C'", f"'{c}'").replace("(C=", f"({c}=")
                .replace("'D'", f"'{pick.choice('pqr')}'") for s in chosen for c in [pick.choice("pqr")]]

    features = pick.choice(FEATURES)
    return HEAD + "\n".join([
        *steps("df", 3), pick.choice(SPLITS), "train, test = train.copy(), test.copy()", *steps("train", 1),
        "X_train = " + features.replace("F", "train"), "X_test = " + features.replace("F", "test"), TAIL])


def transformer_programs() -> list[str]:
    """One program for each transformer that scikit-learn has, fitted ahead of the split."""
    programs = []
    for name, kind in importlib.import_module("sklearn.utils").all_estimators("transformer"):
        seed = "random_state=0" if "random_state" in inspect.signature(kind).parameters else ""
        programs.append(
            f"{HEAD}from {kind.__module__} import {name}\n"
            f"X = {name}({seed}).fit_transform(df[['p', 'q', 'r']], df['g'])\n"
            f"X_train, X_test, train, test = train_test_split(X, df, random_state=0)\n{TAIL}")
    return programs


def run(program: str, altered: set[int]) -> tuple[str, list[int], list[int]]:
    """The training features and rows, and the test rows, when the altered rows hold other values."""
    pick, lines = random.Random(0), ["p,q,r,g,y"]
    for row in range(ROWS):
        factors = [0.01, 40] if row in altered else [1, 1]  # two either way, so that the draws stay in step
        values = [pick.uniform(1, 9) * pick.choice(factors) for _ in "pqr"]
        lines.append(",".join(map(str, [*values, row % 5 % 3, row])))
    Path("data.csv").write_text("\n".join(lines))
    names: dict[str, Any] = {}
    exec(program.removesuffix(TAIL), names)  # noqa: S102 (the program is this script's own)
    X = names["X_train"]
    dense = names["np"].asarray(X.toarray() if hasattr(X, "toarray") else X, dtype=float)
    return repr(dense.round(7).tolist()), list(names["train"]["y"]), list(names["test"]["y"])


def truth(program: str) -> tuple[bool, bool] | None:
    """Whether the training features depend on held-out rows, and whether rows overlap; None if it does not run."""
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            features, train, test = run(program, set())
            changed, again, _ = run(program, set(test) - set(train))
    except Exception:  # noqa: BLE001 (a generated program can fail in any way)
        return None
    return (changed != features, bool(set(train) & set(test))) if again == train and train and test else None


def main() -> int:
    nbcheck, count = Path(sys.argv[1]).resolve(), int(sys.argv[2]) if len(sys.argv) > 2 else 2000
    warnings.simplefilter("ignore")
    pick, tally = random.Random(1), Counter[str]()
    programs = [*transformer_programs(), *(generate(pick) for _ in range(count))]
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for number, program in enumerate(programs):
            Path(f"{number}.py").write_text(program)
        report = json.loads(subprocess.run([nbcheck, "analyze", "--format", "json", "--select", "leak-vocabulary"],
                                           capture_output=True, check=False).stdout)
        hinted = {finding["path"] for finding in report["findings"]}
        for pair in report["pairs"]:
            program = programs[int(Path(pair["path"]).stem)]
            if (real := truth(program)) is None:
                continue
            for kind, leaks in zip(("preprocessing", "overlap"), real, strict=True):
                if kind == "preprocessing" and pair["path"] in hinted:  # categories alone are no leak
                    continue
                tally[f"{kind} {pair[kind]}, {'seen' if leaks else 'not seen'}"] += 1
                if pair[kind] == ("clean" if leaks else "leak"):
                    print(f"--- {kind} is {pair[kind]}:\n{program.removeprefix(HEAD).removesuffix(TAIL)}")
    for outcome, times in sorted(tally.items()):
        print(f"{times:5} {outcome}")
    return int(any(outcome.endswith("clean, seen") for outcome in tally))


if __name__ == "__main__":
    sys.exit(main())
