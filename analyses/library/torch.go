package library

var torch = Table{Base: &numpy, Rows: []Row{
	{Names: "tensor as_tensor from_numpy Tensor FloatTensor LongTensor DoubleTensor Variable", Op: Convert, Params: "data", Returns: Array},
	{Names: "rand randn randint normal multinomial", Op: Generate, Returns: Array},
	{Names: "randperm", Op: Reorder, Params: "n=X", Returns: Array, Traits: Random | Positions},
	{Names: "sigmoid softmax relu clamp pow eq mul div", Op: Map},
	{Names: "flatten unsqueeze mm topk", Op: Map, Params: "input=X", Traits: Mixes},
	{Names: "cat concat", Op: Concat, Params: "tensors dim", Returns: Array},
	{Names: "TensorDataset", Op: Bundle, Params: "X y", Returns: Batches},
	{Names: "DataLoader", Op: Bundle, Params: "dataset _ _ sampler=index", Returns: Batches},
	{Names: "Subset", Op: Take, Params: "dataset indices", Returns: Batches},
	{Names: "SubsetRandomSampler", Op: Same},
	{Names: "ConcatDataset", Op: Concat, Params: "datasets=X", Returns: Batches},
	{Names: "random_split", Op: Cut, Params: "dataset lengths", Returns: Batches, Traits: Random},
	{Names: "manual_seed device no_grad inference_mode set_grad_enabled save is_available is_tensor", Op: Output, Returns: Inert},
}}

var torchModules = Table{Rows: []Row{
	{Names: "CrossEntropyLoss BCELoss BCEWithLogitsLoss MSELoss L1Loss NLLLoss SmoothL1Loss HuberLoss KLDivLoss",
		Op: Construct, Returns: Layer},
	{Names: "Parameter", Op: Convert, Params: "data", Returns: Array},
	{Names: "DataParallel", Op: Same},
	{Names: "*", Op: Construct, Returns: Module, Traits: Mixes},
}}

var torchDatasets = Table{Rows: []Row{
	{Names: "ImageFolder DatasetFolder", Op: Load, Params: "root=path _", Returns: Batches},
	{Names: "*", Op: Load, Params: "root=_ train", Returns: Batches},
}}

var module = Table{Rows: []Row{
	{Names: "__call__ forward", Op: Evaluate, Params: "x", Returns: Array},
	{Names: "to cuda cpu train eval float double", Op: Same},
	{Names: "load_state_dict apply", Op: Touch, Traits: InPlace},
	{Names: "*", Op: Output, Returns: Inert},
}}
