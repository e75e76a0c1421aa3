package library

import (
	"strings"
	"testing"
)

func TestTablesAreWellFormed(t *testing.T) {
	tables := methods[:]
	for _, name := range strings.Fields("builtins pandas numpy random scipy sklearn sklearn.metrics sklearn.datasets imblearn " +
		"feature_engine category_encoders mlxtend xgboost statsmodels.formula keras keras.layers tensorflow torch torch.nn " +
		"torchvision.datasets polars cv2 joblib seaborn") {
		if tables = append(tables, Package(name)); Package(name) == nil {
			t.Errorf("no table for %s", name)
		}
	}
	for _, table := range tables {
		for ; table != nil; table = table.Base {
			checkTable(t, table)
		}
	}
}

func checkTable(t *testing.T, table *Table) {
	t.Helper()
	for i := range table.Rows {
		row := &table.Rows[i]
		for name := range strings.FieldsSeq(row.Names) {
			if table.Listed(name) != row {
				t.Errorf("%s is in two rows of one table", name)
			}
		}
		for param := range strings.FieldsSeq(row.Params) {
			_, like, renamed := strings.Cut(param, "=")
			if _, listed := roles[like]; renamed && !listed {
				t.Errorf("%s: %s names no role", row.Names, param)
			}
		}
	}
}

func TestRolesByPositionAndKeyword(t *testing.T) {
	ols := Package("statsmodels").Lookup("OLS")
	if name, role := ols.Param(0); name != "endog" || role != Target {
		t.Errorf("OLS takes %s first, in role %d", name, role)
	}
	if _, role := ols.Param(7); role != Operand {
		t.Errorf("a position that is not named has role %d", role)
	}
	// The same keyword is the target of one call and the data of another.
	if Model.Methods().Lookup("fit").Keyword("y") != Target || Package("pmdarima").Lookup("auto_arima").Keyword("y") != Data {
		t.Error("a row's own role for y does not hold")
	}
}

func TestTheReceiverDecides(t *testing.T) {
	if Frame.Methods().Lookup("filter").Op != Map || PolarsFrame.Methods().Lookup("filter").Op != Mask {
		t.Error("filter picks columns in pandas, and rows in polars")
	}
	if PolarsFrame.Methods().Lookup("fillna") != nil {
		t.Error("a polars frame has a method of pandas")
	}
}
