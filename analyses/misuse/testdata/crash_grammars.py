"""The programs that crash_oracle.py generates.

`$name` stands for one of the choices of that name, and `$v` for a recent variable. Each grammar says how a value is
made (new), computed with (use) and changed in place (change).
"""

from typing import NamedTuple


class Grammar(NamedTuple):
    prelude: str
    choices: dict[str, list[str]]
    cost: int = 1  # of a program; slower libraries get fewer


def among(text: str) -> list[str]:
    return [choice.strip() for choice in text.split(" | ")]


def lines(text: str) -> list[str]:
    return [choice for line in text.strip().splitlines() for choice in among(line)]


COMMON = {
    "n": among("1 | 2 | 2 | 3 | 3 | 4"),
    "i": among("0 | 0 | 1 | 1 | -1 | 2 | -2 | 3"),
    "shape": among("$n, | $n, $n | $n, $n | $n, $n, $n"),
    "sizes": among("$shape | -1, | -1, $n | $n, -1 | 6, | 2, 6 | len($v), -1"),
    "key": among("$i | : | $i: | :$i | ::2 | ::-1 | None | ..."),
    "op": among("+ | - | * | / | @ | < | =="),
    "step": among("$v = $use | $v = $new | $change | $change"),
    "control": [
        "$step",
        "$step",
        "if heads:\n    $step\nelse:\n    $step",
        "if not heads:\n    $step",
        "for _ in range(2):\n    $step",
        "for _ in range(11):\n    $step\n    $step",
        "try:\n    $step\nexcept Exception:\n    pass",
        "def work():\n    $change\nwork()",
        "def work(_):\n    $change\nsorted([1, 2], key=lambda k: work(k) or 0)",
    ],
}

PYTHON = Grammar(
    "import heapq\ndef f(a, b=0, *, c=1):\n    return a, b\ndef g(a, /, *rest, **more):\n    print(a)",
    {
        "new": lines("""
            $i | 1.5 | True | 'ab' | [] | [$i, $i] | [$i, 'a', $i] | ($i, $i) | {$i, $i} | {} | {'a': $i, $i: []}
            range($n) | list('abc') | [k for k in (1, 2)] | dict(a=1) | set()
        """),
        "use": lines("""
            $v $op $v | $v $op $new | $v % $v | $v // $v | $v[$i] | $v['a'] | $v[$v] | $v[1:] | len($v) | $v($v) | [k for k in $v]
            $v.$attribute | $v.sort() | $v.append($v) | $v.get('a', 0) | $v.copy() | $v.pop() | tuple($v) | $v and $v | $v
            f($arguments) | g($arguments) | [$v, $v] | 1 / len($v)
        """),
        "attribute": among("shape | append | keys | upper | real | count | add | start"),
        "arguments": among(" | $v | $v, $v | $v, $v, $v | a=$v | $v, a=1 | $v, c=1 | $v, d=1 | *$v"),
        "change": lines("""
            $v.append($i) | $v[$i] = $v | $v['b'] = 1 | $v[:1] = [1, 2] | $v.extend($v[:2]) | $v.clear() | $v.pop() | del $v[$i]
            heapq.heappush($v, 1) | $v.update(b=2) | $v.setdefault($i, 1) | a, b = $v | a, b, *c = $v | $v.insert(0, 1) | $v.popitem()
        """),
    },
)

ARRAYS = """
    $v $op $v | $v $op $v | $v $op $n | $v.T | $v[$key] | $v[$key, $key] | $v[$key, $key, $key] | $v.reshape($sizes) | $v[$v > 0]
    $v.flatten() | $v.squeeze() | $v.squeeze($i) | $v.sum($i) | $v.mean() | $v.argmax(axis=$i) | $v.shape | $v.shape[$i] | len($v)
    not $v | $v or $v | $v.head | $v()
"""

NUMPY = Grammar(
    "import numpy as np",
    {
        "new": lines("""
            np.ones(($shape)) | np.random.rand($shape) | np.random.randint(0, 2, size=($shape)) | np.arange($n) | np.arange($i, 6, $n)
            np.eye($n) | np.linspace(0, 1, $n) | np.array([[1, 2], [3, 4], [5, 6]]) | np.full(($shape), 1, dtype=float) | [1, 2, 3]
            np.array(1) | np.zeros($n, dtype='2f') | np.zeros(0) | np.matrix([[1, 2]])
        """),
        "use": lines(ARRAYS + """\
            np.dot($v, $v) | $v.dot($v) | np.maximum($v, $v) | np.exp($v) | np.array($v) | np.array([$v, $v]) | np.zeros($v.shape)
            np.concatenate([$v, $v], axis=$i) | np.stack([$v, $v], $i) | np.$join(($v, $v)) | np.expand_dims($v, $i) | $v['a']
            $v.transpose($i, $i) | $v.max(axis=$i, keepdims=True) | np.reshape($v, ($sizes)) | $v.astype(int) | $v.view('u1')
        """),
        "join": among("concatenate | vstack | hstack | column_stack"),
        "change": lines("$v.shape = ($sizes) | $v.resize(($shape)) | $v[$key] = 0 | a, b = $v.shape | $v.sort()"),
    },
)

SKLEARN = Grammar(
    """import numpy as np
import pandas as pd
from sklearn import cluster, decomposition, ensemble, impute, linear_model, metrics, naive_bayes, neighbors, preprocessing, svm, tree
from sklearn.model_selection import GridSearchCV, cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
X, y = np.random.rand(20, 2), np.arange(20) % 2
df = pd.DataFrame({'a': X[:, 0], 'b': X[:, 1]})
X1, X2, y1, y2 = train_test_split(df, y, test_size=0.3)""",
    {
        "model": lines("""
            linear_model.Ridge() | linear_model.LogisticRegression() | svm.SVC() | tree.DecisionTreeRegressor() | cluster.KMeans(2)
            neighbors.KNeighborsClassifier(1) | naive_bayes.GaussianNB() | ensemble.RandomForestClassifier(2) | svm.OneClassSVM()
        """),
        "transformer": lines("""
            preprocessing.StandardScaler() | preprocessing.MinMaxScaler() | preprocessing.Normalizer() | preprocessing.LabelEncoder()
            preprocessing.OneHotEncoder() | preprocessing.PolynomialFeatures() | impute.SimpleImputer() | decomposition.PCA(1)
        """),
        "new": among("$model | $transformer | $model.fit($x, $y) | make_pipeline($transformer, $model) | GridSearchCV($model, {}, cv=2) | $x"),
        "x": among("X | X | df | X1 | X2 | X1.values | df[['a']] | df['a'] | X[:, 0] | X1['a'].values.reshape(-1, 1) | [[1, 2]] | X[:, :, None]"),
        "y": among("y | y | y1 | y2 | y[:10]"),
        "use": lines("""
            $v.fit($x, $y) | $v.fit($v, $y) | $v.fit($x) | $v.predict($x) | $v.transform($x) | $v.fit_transform($x) | $v.score($x, $y)
            $v.n_features_in_ | make_pipeline($v, $v) | cross_val_score($v, $x, $y, cv=2) | metrics.r2_score($y, $v) | $v.values
            $v.head() | $v.columns | $v['a'] | $v.toarray() | $v[:, 0] | $v.to_numpy() | not $v | $v > 0 | $v.shape[1]
            $v.copy().$inplace
        """),
        "inplace": lines("""
            dropna(inplace=True) | fillna(0, inplace=True) | sort_index(inplace=True) | rename('c', inplace=True)
            reset_index(drop=True, inplace=True) | drop_duplicates(inplace=True) | rename(columns=str, inplace=True)
        """),
        "change": lines("""
            $v.fit($x, $y) | $v.fit(X, y) | $v.set_output(transform='pandas') | make_pipeline($v).fit(X, y) | df['c'] = 1
            X1.drop(X1.index[6:], inplace=True) | getattr($v, 'fi' + str(chr(116)))(X, y) | a, b, c = train_test_split($x, $y)
        """),
    },
    cost=3,
)

TORCH = Grammar(
    """import torch
import torch.nn.functional as F
from torch import nn
class Net(nn.Module):
    def __init__(self, first, second):
        super().__init__()
        self.first, self.second = first, second
    def forward(self, x):
        x = F.relu(self.first(x))
        return self.second(x.view(x.size(0), -1))""",
    {
        "layer": lines("""
            nn.Linear($n, $n) | nn.Linear($n, $n) | nn.Linear($n * $n, $n) | nn.ReLU() | nn.Flatten() | nn.Flatten(0) | nn.BatchNorm1d($n)
            nn.Conv2d($n, $n, $n) | nn.Conv2d($n, $n, $n, $n, padding=1) | nn.Conv2d($n, $n, 3, padding='same') | nn.Conv1d($n, $n, $n)
            nn.MaxPool2d($n) | nn.AvgPool2d(($n, $n), 1) | nn.MaxPool1d(2, ceil_mode=True) | nn.AdaptiveAvgPool2d($n) | nn.BatchNorm2d($n)
        """),
        "network": among("$layer | nn.Sequential($layer, $layer) | nn.Sequential($layer, nn.Flatten(), $layer) | Net($layer, $layer)"),
        "new": lines("""
            torch.rand($shape) | torch.ones(($shape)) | torch.rand(2, $n, 4, 4) | torch.rand(2, $n, 5, 3) | torch.arange($n)
            torch.tensor([[1.0, 2], [3, 4]]) | torch.tensor([]) | $network
        """),
        "use": lines(ARRAYS + """\
            $network($v) | $network($v) | $network($v) | $network($v) | $network($v) | $network($v) | $v($v) | $v($v) | $v($new)
            $v.view($sizes) | $v.unsqueeze($i) | $v.flatten($i) | $v.permute($i, $i) | torch.matmul($v, $v) | $v.size($i) | $v.size()
            torch.cat([$v, $v], dim=$i) | torch.stack([$v, $v]) | torch.vstack([$v, $v]) | torch.hstack([$v, $v]) | $v.detach().numpy()
            F.max_pool2d($v, 2) | nn.BCEWithLogitsLoss()($v, $v) | nn.Sequential($v, $layer) | $v.mean(dim=$i, keepdim=True)
        """),
        "change": lines("$v.unsqueeze_($i) | $v.t_() | $v[0] = $layer | $v.first = $layer | $v.append($layer) | $v.data = $new"),
    },
)

KERAS = Grammar(
    "import keras\nimport numpy as np\nfrom keras import layers",
    {
        "layer": lines("""
            layers.Dense($n) | layers.Dense($n) | layers.Flatten() | layers.Dropout(0.1) | layers.Conv1D($n, 2) | layers.MaxPooling1D()
            layers.Conv2D($n, 2, strides=$n, padding='same') | layers.MaxPooling2D() | layers.GlobalAveragePooling1D()
            layers.SimpleRNN($n) | layers.GRU($n, return_sequences=True) | layers.Embedding(5, $n) | layers.BatchNormalization()
        """),
        "loss": among("'mse' | 'binary_crossentropy' | 'categorical_crossentropy' | 'sparse_categorical_crossentropy'"),
        "new": lines("""
            keras.Sequential([keras.Input(($shape)), $layer, $layer]) | keras.Sequential([layers.Dense($n, input_dim=$n)])
            keras.Sequential([keras.Input(($shape)), layers.Flatten(), layers.Dense($n)]) | keras.Sequential([$layer])
        """),
        "x": among("np.zeros((2, $shape)) | np.zeros((2, $n)) | np.zeros(2)"),
        "y": among("np.zeros(2) | np.zeros((2, $n)) | np.zeros(3)"),
        "use": among("($v.predict($x, verbose=0), $v)[1] | [(m.compile('sgd', $loss), m.evaluate($x, $y, verbose=0), m)[2] for m in [$v]][0]"),
        "change": among("$v.add($layer) | $v.pop() | $v.compile('sgd', loss=$loss)"),
    },
    cost=10,
)

GRAMMARS = {"python": PYTHON, "numpy": NUMPY, "sklearn": SKLEARN, "torch": TORCH, "keras": KERAS}
