package dataflow

import (
	"nbcheck/analyses/library"
	"nbcheck/analyses/schema"
)

// character is the traits that an estimator keeps when it is fitted.
const character = library.Mixes | library.Loosens | library.Stateless | library.Vocabulary | library.Unsure |
	library.Searches | library.Random | library.Copies | library.Relates | demanding

// demanding is the traits that say what an estimator cannot take.
const demanding = library.Numeric | library.Complete | library.InOrder

func (in *interpreter) construct(c *invocation) value {
	var parts []*object
	var inputs []*Node
	for _, arg := range c.list {
		in.visitObjects(arg.value, maxNesting, func(o *object) {
			n := in.node(o)
			if inputs = append(inputs, n); !n.Type.IsData() && n.Type != library.Inert || n.Type == library.Unknown && n.Op != library.Subset {
				parts = append(parts, o)
			}
		})
	}
	if c.Traits.Has(library.Searches) {
		inputs = append([]*Node{in.nodeOf(c.get(library.Folding))}, inputs...)
	}
	n := in.emit(library.Construct, c.Returns, inputs...).with(c.Traits)
	n.Name, n.Row, n.Summary = c.name, c.Row, true
	if shuffled, _ := in.flag(c, library.Shuffle, false); shuffled {
		n.Traits |= library.Random
	}
	_, hasFunction := c.get(library.Function).(*function)
	switch strategy, _ := asText(c.get(library.Strategy)); {
	case c.Traits.Has(library.Composite):
		in.compose(n, parts)
	case c.Traits.Has(library.Searches):
		n.Traits |= in.nodeOf(c.get(library.Receiver)).Traits&library.Loosens | library.Mixes
	case strategy == "constant":
		n.Traits |= library.Stateless
	case !isNone(c.get(library.Threshold)):
		n.Traits &^= library.Vocabulary
	case hasFunction:
		n.Traits |= library.Unsure
	}
	in.noteDemands(c, n, parts)
	made := in.newObject(n)
	if c.Returns == library.Alike && c.get(library.Receiver) == nil {
		made.parts = parts
	}
	return made
}

// compose gives a pipeline the type of its last step, and the character of the step that learns most.
func (in *interpreter) compose(n *Node, parts []*object) {
	learning, last := library.Stateless, library.Model
	for _, o := range parts {
		part := in.node(o)
		if last = part.Type; last != library.Transformer {
			last = library.Model
		}
		n.Traits |= part.Traits & (library.Mixes | library.Unsure)
		switch {
		case part.Type == library.Unknown:
			n.Traits |= library.Unsure | library.Mixes | library.Loosens
		case part.Type == library.Sampler || part.Traits.Has(library.Stateless|library.Unsure):
		case part.Traits.Has(library.Vocabulary):
			if learning != 0 {
				learning = library.Vocabulary
			}
		case learning != 0:
			learning, n.Row = 0, part.Row
		}
		if part.Traits.Has(library.Loosens) || part.Type == library.Transformer && part.Traits.Has(library.Mixes) {
			n.Traits |= library.Loosens
		}
	}
	if n.Traits |= learning; n.Type == library.Alike {
		n.Type = last
	}
}

// learn returns estimator as it is after it has learnt from a call's data.
func (in *interpreter) learn(c *invocation, estimator, data, target *Node) *Node {
	op := library.Train
	if estimator.Type == library.Transformer {
		op = library.Fit
	}
	n := in.emit(op, estimator.Type, estimator, data, target).with(estimator.Traits&character | c.Traits&library.Incremental)
	n.Name, n.Row, n.Summary = c.name, estimator.Row, true
	return n
}

func (in *interpreter) fit(c *invocation) value {
	x, receiver := c.get(library.Data), c.receiver
	if in.typeOf(c.get(library.Receiver)) == library.Formula {
		x, receiver = receiver, nil
	}
	if x == nil {
		return in.unlisted(c.name, c.arguments)
	}
	data, target := in.features(x), in.nodeOf(c.get(library.Target))
	if o, ok := x.(*object); ok && in.node(o).Op == library.Bundle {
		data, target = in.node(o), in.node(o).Inputs[1]
	}
	if receiver == nil {
		receiver = in.newObject(in.emit(library.Construct, c.Returns).with(library.Mixes))
	}
	estimator := in.node(receiver)
	trained := in.learn(c, estimator, data, target)
	in.feed(trained, estimator, data, target)
	in.update(receiver, trained)
	for _, step := range receiver.parts {
		in.update(step, in.learn(c, in.node(step), data, target).with(library.Composite))
		in.node(step).narrow(estimator.Details().intake, data)
	}
	if share, _ := asNumber(c.get(library.Holdback)); share > 0 || estimator.Traits.Has(library.Searches) {
		in.emit(library.CrossValidate, library.Inert, trained, data, target, in.splitterOf(estimator)).with(library.Searches)
	}
	for _, watched := range in.validationSets(c.get(library.Validation)) {
		in.emit(library.Evaluate, library.Inert, in.features(watched), trained).with(library.Scores | library.Searches).Escapes = true
	}
	if c.Returns == library.Inert {
		return in.inert
	}
	return receiver
}

// splitterOf returns the splitter that a search was given.
func (in *interpreter) splitterOf(search *Node) *Node {
	for search.Op != library.Construct && len(search.Inputs) > 0 {
		search = search.Inputs[0]
	}
	if search.Traits.Has(library.Searches) && len(search.Inputs) > 0 {
		return search.Inputs[0]
	}
	return in.nodeOf(none)
}

// validationSets returns the features in (X, y), [(X, y), ...], [(data, name), ...], [data, ...] or data.
func (in *interpreter) validationSets(v value) (sets []value) {
	items, known := in.items(v)
	switch {
	case isNone(v):
		return nil
	case !known:
		return []value{v}
	}
	for i, item := range items {
		if pair, ok := in.items(item); ok && len(pair) > 0 {
			sets = append(sets, pair[0])
		} else if i > 0 && in.typeOf(item) != library.Batches {
			break
		} else {
			sets = append(sets, item)
		}
	}
	return sets
}

func (in *interpreter) transform(c *invocation) *Node {
	if c.Op == library.FitTransform {
		in.fit(c)
	}
	data, fitted := in.asTable(c.get(library.Data)), in.node(c.receiver)
	n := in.derive(library.Transform, data, fitted).with(fitted.Traits&library.Mixes | library.Renumbers)
	if data.Type != library.Element {
		n.Type = c.Returns
	}
	if in.feed(n, fitted, data, nil); fitted.Traits.Has(library.Numeric) && !n.Traits.Has(library.Mixes) && in.table(data) != nil {
		n.Schema = in.table(data).Typed(schema.Number)
	} else if n.Type == library.Array {
		n.Schema = schema.Open(in.place.Cell)
	}
	return n
}

func (in *interpreter) evaluate(c *invocation) *Node {
	if c.Op == library.FitEvaluate {
		in.fit(c)
	}
	x, model := c.get(library.Data), in.nodeOf(c.get(library.Receiver))
	if x == nil || isConstant(x) || in.typeOf(x) == library.Layer { // a forecast, or a network being wired
		return in.emit(library.Opaque, library.Unknown, in.gatherArguments(c.arguments)...)
	}
	data := in.features(x)
	n := in.derive(library.Evaluate, data, model).with(c.Traits)
	if n.Summary = c.Traits.Has(library.Scores); n.Summary || data.Type != library.Element {
		n.Type = c.Returns
	}
	if in.feed(n, model, data, nil); model.Type == library.Module {
		in.predictions[n] = c.receiver
	}
	return n
}

func (in *interpreter) crossValidate(c *invocation) *Node {
	data := in.features(c.get(library.Data))
	n := in.emit(library.CrossValidate, c.Returns, in.nodeOf(c.get(library.Receiver)), data,
		in.nodeOf(c.get(library.Target)), in.nodeOf(c.get(library.Folding))).with(c.Traits)
	n.Summary = c.Traits.Has(library.Scores)
	in.feed(n, n.Inputs[0], data, n.Inputs[2])
	return n
}

// maxLossDepth bounds the search from a loss back to the predictions that it was computed from.
const maxLossDepth = 64

// backward finds the predictions behind a loss: those calls of a network were its training.
func (in *interpreter) backward(loss *Node) {
	queue := []*Node{loss}
	for i := 0; i < min(len(queue), maxLossDepth); i++ {
		n := queue[i]
		if network := in.predictions[n]; network != nil {
			delete(in.predictions, n)
			model := in.node(network)
			trained := in.emit(library.Train, model.Type, model, n.Inputs[0], in.nodeOf(none)).with(library.Incremental | library.Mixes)
			trained.Place, trained.Calls, trained.Summary = n.Place, n.Calls, true
			n.Op = library.Transform
			in.update(network, trained)
			queue = append(queue, n.Inputs[0])
		} else if n.Op == library.Map || n.Op == library.Aggregate || n.Op == library.Choice || n.Op == library.Opaque ||
			n.Op == library.SelectColumns || n.Op == library.Item || n.Op == library.Touch {
			queue = append(queue, n.Inputs...)
		}
	}
}
