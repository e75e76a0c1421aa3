"""Add to exports.txt the names that `from module import *` binds in this Python.

usage: list_exports.py exports.txt
Run it under old and new versions of the libraries: the file keeps every name that any of them has.
"""
import builtins
import sys
import warnings
from pathlib import Path

# A missing name is suggested from the first that has it, up to `random`.
MODULES = """
sklearn.model_selection sklearn.metrics sklearn.preprocessing sklearn.linear_model sklearn.ensemble sklearn.tree
sklearn.svm sklearn.neighbors sklearn.naive_bayes sklearn.cluster sklearn.decomposition sklearn.pipeline
sklearn.compose sklearn.impute sklearn.feature_selection sklearn.feature_extraction.text sklearn.neural_network
sklearn.discriminant_analysis sklearn.manifold sklearn.mixture sklearn.datasets collections pathlib IPython.display
typing datetime itertools functools math cmath random statistics string time os os.path sys re json glob copy operator
fractions decimal numpy numpy.random numpy.linalg matplotlib.pyplot pylab scipy.stats
scipy.linalg scipy.optimize pandas seaborn sympy tkinter
""".split()  # noqa: SIM905 - a list would take a line for each


def exported(module: str) -> set[str]:
    if module == "builtins":
        return set(dir(builtins))
    names: dict[str, object] = {}
    try:
        exec(f"from {module} import *", names)  # noqa: S102 - only a star import shows what it binds
        if module == "pylab":  # the magic of that name brings more
            from IPython.core.pylabtools import import_pylab

            import_pylab(names)
    except (ImportError, AttributeError) as error:
        print(f"{module}: {error}", file=sys.stderr)
    return names.keys() - {"__builtins__"}


def main(path: Path) -> None:
    warnings.simplefilter("ignore")
    known = {line.split()[0]: set(line.split()[1:]) for line in path.read_text().splitlines()}
    lines = [[module, *sorted(known.get(module, set()) | exported(module))] for module in ["builtins", *MODULES]]
    path.write_text("".join(" ".join(line) + "\n" for line in lines if len(line) > 1))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
