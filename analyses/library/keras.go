package library

var keras = Table{Rows: []Row{
	{Names: "Sequential Model load_model clone_model model_from_json VGG16 VGG19 ResNet50 InceptionV3 Xception MobileNet " +
		"MobileNetV2 DenseNet121 EfficientNetB0", Op: Construct, Returns: Network, Traits: Mixes},
	{Names: "KerasClassifier KerasRegressor", Op: Construct, Returns: Model, Traits: Mixes},
	{Names: "load_data", Op: LoadSplit, Returns: Array},
	{Names: "image_dataset_from_directory text_dataset_from_directory", Op: Load, Params: "directory=path", Returns: Batches},
	{Names: "load_img", Op: Generate, Returns: Element},
	{Names: "Tokenizer", Op: Construct, Params: "num_words", Returns: Transformer, Traits: Vocabulary | Mixes, Learns: "word frequencies"},
	{Names: "ImageDataGenerator", Op: Construct, Returns: Augmenter},
	{Names: "to_categorical pad_sequences", Op: Map, Params: "x _", Returns: Array},
	{Names: "normalize", Op: Rescale, Params: "x axis", Returns: Array, Traits: OnElements, Learns: "norms"},
	{Names: "img_to_array array_to_img preprocess_input decode_predictions one_hot", Op: Map, Params: "x"},
	{Names: "TimeseriesGenerator timeseries_dataset_from_array", Op: Window, Params: "data targets=_", Returns: Batches, Traits: Mixes},
	{Names: "Input", Op: Construct, Returns: Layer},
	{Names: "set_random_seed", Op: Seed, Params: "seed", Returns: Inert},
	{Names: "Adam AdamW Nadam Adamax Adagrad Adadelta SGD RMSprop EarlyStopping ModelCheckpoint ReduceLROnPlateau TensorBoard " +
		"LearningRateScheduler CSVLogger ExponentialDecay l1 l2 l1_l2 Huber MeanSquaredError BinaryCrossentropy " +
		"CategoricalCrossentropy SparseCategoricalCrossentropy AUC Mean Precision Recall RootMeanSquaredError plot_model " +
		"clear_session get_file get_word_index Constant", Op: Output, Returns: Inert},
}}

var layers = Table{Rows: []Row{
	{Names: "Normalization", Op: Construct, Returns: Transformer, Learns: "mean and variance"},
	{Names: "Discretization", Op: Construct, Returns: Transformer, Learns: "quantiles"},
	{Names: "TextVectorization StringLookup IntegerLookup", Op: Construct, Params: "max_tokens=max_features",
		Returns: Transformer, Traits: Vocabulary | Mixes, Learns: "word frequencies"},
	{Names: "*", Op: Construct, Returns: Layer},
}}

var layer = Table{Rows: []Row{
	{Names: "__call__", Op: Map, Traits: Mixes},
	{Names: "*", Op: Output, Returns: Inert},
}}

var network = Table{Rows: []Row{
	{Names: "fit train_on_batch", Op: Train, Params: "x y", Returns: Inert, Traits: Incremental},
	{Names: "fit_generator", Op: Train, Params: "generator=X", Returns: Inert, Traits: Incremental},
	{Names: "predict predict_classes predict_proba predict_on_batch predict_generator __call__", Op: Evaluate,
		Params: "x generator=X", Returns: Array},
	{Names: "evaluate evaluate_generator test_on_batch", Op: Evaluate, Params: "x y generator=X", Returns: Array, Traits: Scores},
	{Names: "load_weights set_weights", Op: Touch, Traits: InPlace},
	{Names: "*", Op: Output, Returns: Inert},
}}

var augmenter = Table{Rows: []Row{
	{Names: "flow", Op: Bundle, Params: "x y", Returns: Batches},
	{Names: "flow_from_directory", Op: Load, Params: "directory=path", Returns: Batches},
	{Names: "flow_from_dataframe", Op: Bundle, Params: "dataframe=X", Returns: Batches, Traits: Loosens},
	{Names: "fit", Op: Same},
}}

var tensorflow = Table{Base: &numpy, Rows: []Row{
	{Names: "constant convert_to_tensor Variable", Op: Convert, Params: "value=X", Returns: Array},
	{Names: "from_tensor_slices", Op: Bundle, Params: "tensors", Returns: Batches},
	{Names: "TFRecordDataset TextLineDataset list_files", Op: Opaque, Returns: Batches},
	{Names: "cast one_hot squared_difference to_dense sigmoid pow stop_gradient clip_by_value read_file decode_jpeg", Op: Map, Params: "x"},
	{Names: "reduce_mean reduce_sum reduce_max reduce_min reduce_std", Op: Aggregate, Params: "input_tensor=X axis", Returns: Array},
	{Names: "concat", Op: Concat, Params: "values=X axis", Returns: Array},
	{Names: "normal uniform range random_normal truncated_normal placeholder", Op: Generate, Returns: Array},
	{Names: "set_seed set_random_seed list_physical_devices GradientTape function print device name_scope " +
		"FixedLenFeature Session global_variables_initializer reset_default_graph AdamOptimizer GradientDescentOptimizer", Op: Output, Returns: Inert},
}}

// batches serves the data sets of TensorFlow, PyTorch and the boosting libraries.
var batches = Table{Rows: []Row{
	{Names: "batch padded_batch unbatch prefetch cache repeat as_numpy_iterator next __next__", Op: Map, Params: "_"},
	{Names: "map", Op: Apply, Params: "map_func=func", Traits: OnElements},
	{Names: "shuffle", Op: Reorder, Traits: Random},
	{Names: "take", Op: Head, Params: "count=n"},
	{Names: "skip filter shard", Op: Subset},
	{Names: "dataset data targets labels classes", Op: Map, Traits: Attribute},
	{Names: "class_names class_indices class_to_idx samples n batch_size filenames", Op: Describe, Returns: Number, Traits: Attribute},
	{Names: "reset cardinality", Op: Describe, Returns: Number},
	{Names: "get_label", Op: Map, Returns: Array},
}}
