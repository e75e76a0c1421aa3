package misuse

import (
	"fmt"

	"nbcheck/analyses"
	"nbcheck/analyses/library/exact"
)

var layerRule = &analyses.Rule{
	Name: "layer-mismatch", Family: "misuse", Severity: analyses.Error,
	Summary: "A layer of a network cannot take what it is given.",
	Doc: `Reported are:

- in PyTorch: a linear layer, a convolution or a batch norm that gets another number of features, channels or dimensions, in a
  ` + "`Sequential`" + ` or in the straight code of a ` + "`forward`" + `, at the time when the network is called; and a binary cross-entropy whose
  arguments differ in shape;
- in a ` + "`Sequential`" + ` of Keras: data that does not fit the declared input, labels that do not fit the last layer and the
  cross-entropy, and a recurrent layer that gets no sequence.` + exemptions,
	Bad: `import torch
from torch import nn

model = nn.Sequential(nn.Conv2d(1, 8, 3), nn.ReLU(), nn.Flatten(), nn.Linear(8 * 28 * 28, 10))
print(model(torch.rand(4, 1, 28, 28)))`,
	Good: `import torch
from torch import nn

model = nn.Sequential(nn.Conv2d(1, 8, 3), nn.ReLU(), nn.Flatten(), nn.Linear(8 * 26 * 26, 10))
print(model(torch.rand(4, 1, 28, 28)))`,
}

func wrongLayerInput(c crash) analyses.Finding {
	unit := map[exact.Problem]string{exact.OtherFeatures: "feature", exact.OtherChannels: "channel", exact.OtherRank: "dimension"}[c.Problem]
	layer := c.Culprits[1]
	f := analyses.Finding{
		Rule: layerRule,
		Message: fmt.Sprintf("%s takes %s, but gets %d, in the shape %v",
			c.quote(layer.Made, "a `"+layer.Name+"`"), count(c.Want, unit), c.Got, c.Culprits[0].Shape),
		Related: append(c.origin(1, "the layer is made here"), c.origin(0, "its input comes from here")...),
		Help:    fmt.Sprintf("build the layer for %s, or change what comes before it", count(c.Got, unit)),
	}
	switch {
	case c.Problem != exact.OtherRank:
	case layer.Class == exact.Layer:
		f.Help = "give it `(batch, steps, features)`: a recurrent layer before it needs `return_sequences=True`"
	default:
		f.Help = "give it the batch, then the channels, then the other axes"
	}
	return f
}

func otherInput(c crash) analyses.Finding {
	return analyses.Finding{
		Rule:    layerRule,
		Message: fmt.Sprintf("the network takes the shape %v, but is given %s", c.Culprits[1].Shape, c.shaped(0, "data")),
		Related: append(c.origin(1, "its input is declared here"), c.shapeOrigin(0)...),
		Help:    "declare the shape of one sample, or reshape the data",
	}
}

func otherTarget(c crash) analyses.Finding {
	f := analyses.Finding{
		Rule:    layerRule,
		Message: fmt.Sprintf("the loss cannot compare %s with %s", c.shaped(0, "an output"), c.shaped(1, "labels")),
		Related: append(c.shapeOrigin(0), c.shapeOrigin(1)...),
		Help:    "give the output and the labels the same shape",
	}
	switch c.Culprits[0].Name {
	case "categorical_crossentropy":
		f.Help = "give the labels one column for each unit of the last layer, or use `sparse_categorical_crossentropy` for class numbers"
	case "sparse_categorical_crossentropy":
		f.Help = "pass class numbers, or use `categorical_crossentropy` for one-hot labels"
	}
	return f
}
