package library

var sklearn = Table{Rows: []Row{
	{Names: "ARDRegression AffinityPropagation AgglomerativeClustering BayesianGaussianMixture BayesianRidge BernoulliNB " +
		"Birch BisectingKMeans CCA CategoricalNB ComplementNB DBSCAN ElasticNet ElasticNetCV EllipticEnvelope GMM " +
		"GammaRegressor GaussianMixture GaussianNB GradientBoostingClassifier GradientBoostingRegressor HuberRegressor " +
		"IsotonicRegression KMeans KNeighborsClassifier KNeighborsRegressor KernelDensity KernelRidge LabelPropagation " +
		"LabelSpreading Lars LarsCV Lasso LassoCV LassoLars LassoLarsCV LassoLarsIC LinearDiscriminantAnalysis " +
		"LinearRegression LinearSVC LinearSVR LocalOutlierFactor LogisticRegression LogisticRegressionCV MLPClassifier " +
		"MLPRegressor MeanShift MiniBatchKMeans MultiTaskElasticNet MultiTaskElasticNetCV MultiTaskLasso MultiTaskLassoCV " +
		"MultinomialNB NearestCentroid NearestNeighbors NuSVC NuSVR OPTICS OneClassSVM OrthogonalMatchingPursuit " +
		"OrthogonalMatchingPursuitCV PLSCanonical PLSRegression PassiveAggressiveClassifier PassiveAggressiveRegressor " +
		"Perceptron PoissonRegressor QuadraticDiscriminantAnalysis QuantileRegressor RadiusNeighborsClassifier " +
		"RadiusNeighborsRegressor Ridge RidgeCV RidgeClassifier RidgeClassifierCV SGDClassifier SGDOneClassSVM " +
		"SGDRegressor SVC SVR SpectralClustering SpectralBiclustering SpectralCoclustering TheilSenRegressor " +
		"TweedieRegressor EmpiricalCovariance GraphicalLasso GraphicalLassoCV LedoitWolf MinCovDet OAS ShrunkCovariance",
		Op: Construct, Returns: Model, Traits: Mixes | Numeric | Complete},
	{Names: "DecisionTreeClassifier DecisionTreeRegressor ExtraTreeClassifier ExtraTreeRegressor ExtraTreesClassifier " +
		"ExtraTreesRegressor RandomForestClassifier RandomForestRegressor IsolationForest HDBSCAN",
		Op: Construct, Returns: Model, Traits: Mixes | Numeric},
	{Names: "HistGradientBoostingClassifier HistGradientBoostingRegressor", Op: Construct, Returns: Model, Traits: Mixes | InOrder},
	// What these take depends on their arguments.
	{Names: "AdaBoostClassifier AdaBoostRegressor BaggingClassifier BaggingRegressor CalibratedClassifierCV ClassifierChain " +
		"ClassifierMixin DummyClassifier DummyRegressor FixedThresholdClassifier GaussianProcessClassifier " +
		"GaussianProcessRegressor MultiOutputClassifier " +
		"MultiOutputRegressor OneVsOneClassifier OneVsRestClassifier OutputCodeClassifier RANSACRegressor RegressorChain " +
		"RegressorMixin SelfTrainingClassifier StackingClassifier StackingRegressor TransformedTargetRegressor " +
		"TunedThresholdClassifierCV VotingClassifier VotingRegressor",
		Op: Construct, Returns: Model, Traits: Mixes},
	{Names: "RFE RFECV", Op: Construct, Returns: Model, Traits: Mixes | Relates, Learns: "choice of features"},
	{Names: "GridSearchCV RandomizedSearchCV HalvingGridSearchCV HalvingRandomSearchCV", Op: Construct,
		Params: "estimator", Returns: Model, Traits: Searches},
	{Names: "Pipeline make_pipeline", Op: Construct, Traits: Composite},
	{Names: "ColumnTransformer make_column_transformer", Op: Construct, Returns: Transformer, Traits: Composite | Mixes, Layout: Routes},
	{Names: "FeatureUnion make_union", Op: Construct, Returns: Transformer, Traits: Composite | Mixes},
	{Names: "FrozenEstimator", Op: Same},
	{Names: "clone", Op: Construct, Params: "estimator", Traits: Composite},

	{Names: "StandardScaler", Op: Construct, Returns: Transformer, Traits: Numeric, Learns: "mean and variance"},
	{Names: "MinMaxScaler MaxAbsScaler", Op: Construct, Returns: Transformer, Traits: Numeric, Learns: "range"},
	{Names: "RobustScaler QuantileTransformer", Op: Construct, Returns: Transformer, Traits: Numeric, Learns: "quantiles"},
	{Names: "PowerTransformer KernelCenterer", Op: Construct, Returns: Transformer, Traits: Numeric},
	{Names: "SimpleImputer Imputer KNNImputer IterativeImputer", Op: Construct, Returns: Transformer, Traits: InOrder,
		Learns: "fill values", Sense: NeedsNumbers},
	{Names: "TargetEncoder", Op: Construct, Returns: Transformer, Learns: "target means"},
	{Names: "KBinsDiscretizer SplineTransformer", Op: Construct, Returns: Transformer, Traits: Mixes, Learns: "bin edges"},
	{Names: "PCA IncrementalPCA KernelPCA SparsePCA MiniBatchSparsePCA RandomizedPCA TruncatedSVD FactorAnalysis FastICA " +
		"NMF MiniBatchNMF LatentDirichletAllocation DictionaryLearning MiniBatchDictionaryLearning PLSSVD BernoulliRBM " +
		"NeighborhoodComponentsAnalysis FeatureAgglomeration", Op: Construct, Returns: Transformer,
		Traits: Mixes | Numeric | Complete, Learns: "components"},
	{Names: "TSNE Isomap MDS ClassicalMDS LocallyLinearEmbedding SpectralEmbedding RandomTreesEmbedding " +
		"Nystroem KNeighborsTransformer RadiusNeighborsTransformer", Op: Construct, Returns: Transformer, Traits: Mixes, Learns: "embedding"},
	{Names: "SelectKBest SelectPercentile SelectFdr SelectFpr SelectFwe GenericUnivariateSelect SelectFromModel " +
		"SequentialFeatureSelector VarianceThreshold", Op: Construct, Returns: Transformer, Traits: Mixes | Relates, Learns: "choice of features"},
	{Names: "TfidfVectorizer TfidfTransformer", Op: Construct, Returns: Transformer, Traits: Mixes | Complete, Learns: "document frequencies"},
	{Names: "CountVectorizer", Op: Construct, Returns: Transformer, Traits: Mixes | Complete, Learns: "vocabulary"},
	{Names: "LabelEncoder OrdinalEncoder", Op: Construct, Returns: Transformer, Traits: Vocabulary},
	{Names: "OneHotEncoder LabelBinarizer MultiLabelBinarizer DictVectorizer MissingIndicator", Op: Construct,
		Returns: Transformer, Traits: Vocabulary | Mixes},
	{Names: "Binarizer", Op: Construct, Returns: Transformer, Traits: Stateless},
	{Names: "FunctionTransformer", Op: Construct, Params: "func", Returns: Transformer, Traits: Stateless | Mixes},
	{Names: "Normalizer PolynomialFeatures", Op: Construct, Returns: Transformer, Traits: Stateless | Mixes | Numeric | Complete},
	{Names: "HashingVectorizer FeatureHasher GaussianRandomProjection SparseRandomProjection " +
		"RBFSampler AdditiveChi2Sampler SkewedChi2Sampler PolynomialCountSketch SparseCoder PatchExtractor",
		Op: Construct, Returns: Transformer, Traits: Stateless | Mixes},

	{Names: "scale", Op: Rescale, Params: "X axis", Returns: Array, Learns: "mean and variance"},
	{Names: "minmax_scale maxabs_scale", Op: Rescale, Params: "X", Returns: Array, Learns: "range"},
	{Names: "robust_scale quantile_transform power_transform", Op: Rescale, Params: "X", Returns: Array},
	{Names: "normalize", Op: Rescale, Params: "X _ axis", Returns: Array, Traits: OnElements, Learns: "norms"},
	{Names: "binarize label_binarize add_dummy_feature", Op: Map, Params: "X", Returns: Array},
	{Names: "check_array", Op: Map, Params: "X", Returns: Array, Traits: Acts},
	{Names: "chi2 f_classif f_regression r_regression mutual_info_classif mutual_info_regression permutation_importance",
		Op: Aggregate, Returns: Array, Traits: Relates, Learns: "feature scores"},
	{Names: "compute_class_weight compute_sample_weight estimate_bandwidth partial_dependence", Op: Aggregate, Returns: Array},

	{Names: "train_test_split", Op: Split, Traits: Random},
	{Names: "KFold StratifiedKFold", Op: Construct, Params: "n_splits shuffle random_state", Returns: Splitter},
	{Names: "GroupKFold StratifiedGroupKFold GroupShuffleSplit LeaveOneOut LeavePOut LeaveOneGroupOut " +
		"LeavePGroupsOut PredefinedSplit", Op: Construct, Params: "shuffle=_", Returns: Splitter},
	{Names: "TimeSeriesSplit", Op: Construct, Returns: Splitter, Traits: Incremental},
	{Names: "ShuffleSplit StratifiedShuffleSplit RepeatedKFold RepeatedStratifiedKFold", Op: Construct, Returns: Splitter, Traits: Random},
	{Names: "cross_val_score cross_validate learning_curve validation_curve permutation_test_score", Op: CrossValidate,
		Params: "estimator X y", Returns: Array, Traits: Scores},
	{Names: "cross_val_predict", Op: CrossValidate, Params: "estimator X y", Returns: Array},
	{Names: "shuffle", Op: Reorder, Traits: Each | Random},
	{Names: "resample", Op: Sample, Traits: Each | Random | Copies},

	{Names: "cluster compose datasets decomposition ensemble feature_extraction feature_selection impute linear_model metrics " +
		"model_selection naive_bayes neighbors neural_network pipeline preprocessing svm tree", Op: Opaque, Traits: Attribute}, // for import *
	{Names: "unique_labels", Op: Categories, Returns: Array},
	{Names: "plot_tree export_graphviz export_text set_config from_estimator from_predictions calibration_curve " +
		"make_column_selector check_is_fitted ParameterGrid ParameterSampler RBF WhiteKernel Matern ConstantKernel dump",
		Op: Output, Returns: Inert},
}}

var sklearnDatasets = Table{Rows: []Row{
	{Names: "load_files load_svmlight_file", Op: Load, Params: "path", Returns: Bunch},
	{Names: "make_classification make_regression make_blobs make_moons make_circles make_swiss_roll make_s_curve " +
		"make_friedman1 make_friedman2 make_friedman3 make_gaussian_quantiles make_hastie_10_2 make_multilabel_classification",
		Op: Generate, Returns: Bunch},
	{Names: "*", Op: Load, Returns: Bunch, Layout: Publishes},
}}

var metrics = Table{Rows: []Row{
	{Names: "make_scorer ConfusionMatrixDisplay RocCurveDisplay from_estimator", Op: Output, Returns: Inert},
	{Names: "cosine_similarity linear_kernel rbf_kernel euclidean_distances pairwise_distances", Op: Borrow, Returns: Array, Traits: Mixes},
	{Names: "plot_confusion_matrix plot_roc_curve plot_precision_recall_curve", Op: Evaluate, Params: "estimator X y", Returns: Inert, Traits: Scores},
	{Names: "*", Op: Metric, Returns: Array},
}}

var bunch = Table{Base: &array, Rows: []Row{
	{Names: "data target images frame", Op: Map, Returns: Array, Traits: Attribute | Mixes, Layout: Publishes},
	{Names: "feature_names", Op: Describe, Returns: Labels, Traits: Attribute, Layout: Publishes},
	{Names: "target_names DESCR", Op: Describe, Returns: Labels, Traits: Attribute},
	{Names: "keys", Op: Describe, Returns: Labels},
}}

// estimator holds what transformers and models share. Any other attribute is something that was learnt.
var estimator = Table{Rows: []Row{
	{Names: "set_params set_output", Op: Same},
	{Names: "best_estimator_", Op: Same, Traits: Attribute},
	{Names: "transform", Op: Transform, Params: "X", Returns: Array},
	{Names: "fit_transform", Op: FitTransform, Params: "X y", Returns: Array},
	{Names: "inverse_transform", Op: Map, Params: "X", Returns: Array},
	{Names: "get_feature_names get_feature_names_out", Op: Map, Returns: Labels},
	{Names: "get_params save save_model summary summary2 plot plot_components plot_diagnostics", Op: Output, Returns: Inert},
	{Names: "named_steps steps named_transformers_ transformers_ estimators_ estimator estimator_", Op: Opaque, Returns: Unknown, Traits: Attribute},
	{Names: "*", Op: Map, Returns: Array},
}}

var transformer = Table{Base: &estimator, Rows: []Row{
	{Names: "fit partial_fit fit_on_texts adapt", Op: Fit, Params: "X y"},
	{Names: "texts_to_sequences texts_to_matrix sequences_to_matrix __call__", Op: Transform, Params: "X", Returns: Array},
}}

var model = Table{Base: &estimator, Rows: []Row{
	{Names: "fit", Op: Train, Params: "X y"},
	{Names: "partial_fit", Op: Train, Params: "X y", Traits: Incremental},
	{Names: "fit_predict", Op: FitEvaluate, Params: "X y", Returns: Array},
	{Names: "predict predict_proba predict_log_proba decision_function score_samples staged_predict kneighbors get_prediction",
		Op: Evaluate, Params: "X", Returns: Array},
	{Names: "score", Op: Evaluate, Params: "X y", Returns: Number, Traits: Scores},
	{Names: "load_model", Op: Touch, Traits: InPlace},
}}

var splitter = Table{Rows: []Row{
	{Names: "split", Op: Folds, Params: "X y"},
	{Names: "get_n_splits", Op: Describe, Returns: Number},
	{Names: "n_splits", Op: Describe, Returns: Number, Traits: Attribute},
}}
