"""Trains iris.onnx, and writes the flowers that it has not seen to flowers.csv.

The data are Edgar Anderson's measurements of irises in centimetres, as R. A. Fisher published them in 1936 and as
scikit-learn ships them. The classes are 0 setosa, 1 versicolor and 2 virginica.
"""

from pathlib import Path

import torch
from sklearn.datasets import load_iris
from torch import nn

iris, folder = load_iris(), Path(__file__).parent
sizes, species = torch.tensor(iris.data, dtype=torch.float32), torch.tensor(iris.target)
held_out = torch.arange(len(species)) % 17 == 0

torch.manual_seed(0)
scores = nn.Sequential(nn.Linear(4, 12), nn.ReLU(), nn.Linear(12, 12), nn.ReLU(), nn.Linear(12, 3))
optimizer = torch.optim.Adam(scores.parameters(), lr=0.01, weight_decay=0.002)
for _ in range(500):
    optimizer.zero_grad()
    nn.functional.cross_entropy(scores(sizes[~held_out]), species[~held_out]).backward()
    optimizer.step()

model = nn.Sequential(*scores, nn.Softmax(1)).eval()
torch.onnx.export(model, (sizes[:1],), folder / "iris.onnx", input_names=["sizes"], output_names=["species"], dynamo=False)
lines = ["sepal_length,sepal_width,petal_length,petal_width,species"]
for i in range(0, len(species), 17):
    lines.append(",".join([*map(str, iris.data[i]), iris.target_names[iris.target[i]]]))
(folder / "flowers.csv").write_text("\n".join(lines) + "\n")
