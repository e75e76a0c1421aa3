package library

import (
	_ "embed"
	"strings"
)

// exports has a line for each of some modules: its name, and then all that a star import of it has bound in any of
// several versions. testdata/list_exports.py writes it.
//
//go:embed exports.txt
var exports string

func lists(line, name string) bool {
	return strings.Contains(line, " "+name+" ") || strings.HasSuffix(line, " "+name+"\n")
}

// Exports reports whether a star import of a module binds a name, and whether that is known.
func Exports(module, name string) (binds, known bool) {
	for line := range strings.Lines(exports) {
		if len(line) > len(module) && line[len(module)] == ' ' && strings.HasPrefix(line, module) {
			return lists(line, name), true
		}
	}
	return false, false
}

// aliases has the imports that give a name by custom, which is their last word.
const aliases = `import numpy as np
import pandas as pd
import polars as pl
import matplotlib as mpl
import matplotlib.pyplot as plt
import seaborn as sns
import plotly.express as px
import plotly.graph_objects as go
import altair as alt
import statsmodels.api as sm
import statsmodels.formula.api as smf
import networkx as nx
import geopandas as gpd
import xarray as xr
import streamlit as st
import datetime as dt
import tensorflow as tf
import torch.nn.functional as F
import xgboost as xgb
import lightgbm as lgb
`

// members is like exports, for the names that notebooks most often take from other modules. The first line is of modules.
const members = ` os sys re math time json random warnings pickle itertools functools collections string glob csv gc io copy shutil ` +
	`subprocess logging pathlib sqlite3 statistics operator zipfile urllib requests joblib numpy pandas polars scipy sklearn ` +
	`matplotlib seaborn plotly statsmodels torch torchvision tensorflow keras xgboost lightgbm nltk cv2 shap
scipy stats
sklearn metrics preprocessing datasets svm linear_model model_selection
torch nn optim
torch.utils.data DataLoader TensorDataset
torchvision transforms
keras Sequential Model Input layers
keras.layers Dense Dropout Flatten Conv2D MaxPooling2D BatchNormalization Embedding LSTM GRU
keras.callbacks EarlyStopping ModelCheckpoint
keras.utils to_categorical
xgboost XGBClassifier XGBRegressor
lightgbm LGBMClassifier LGBMRegressor
imblearn.over_sampling SMOTE
tqdm tqdm
PIL Image
bs4 BeautifulSoup
urllib.error HTTPError
`

// ImportOf returns the import that a name most likely lacks, or "".
func ImportOf(name string) string {
	for line := range strings.Lines(aliases) {
		if strings.HasSuffix(line, " "+name+"\n") {
			return strings.TrimSpace(line)
		}
	}
	distinct, _, _ := strings.Cut(exports, "\nrandom ") // from there on, many modules share a name
	for _, table := range []string{members, distinct + "\n"} {
		for line := range strings.Lines(table) {
			switch module, _, _ := strings.Cut(line, " "); {
			case module == "builtins" || !lists(line, name):
			case module == "":
				return "import " + name
			default:
				return "from " + module + " import " + name
			}
		}
	}
	return ""
}
