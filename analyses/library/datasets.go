package library

import (
	"fmt"
	"strings"

	"nbcheck/analyses/schema"
)

// SeabornColumns returns the columns that seaborn.load_dataset gives a data set when it has no further arguments,
// as of seaborn 0.13. It returns nil for a name that it does not know.
func SeabornColumns(name string) []schema.Column {
	for _, set := range seabornSets {
		if set.name == name {
			return listedColumns(set.columns)
		}
	}
	return nil
}

var seabornSets = [...]struct{ name, columns string }{
	{"anagrams", "subidr,attnr:text,num1,num2,num3"},
	{"anscombe", "dataset:text,x,y"},
	{"attention", "Unnamed: 0,subject,attention:text,solutions,score"},
	{"brain_networks", "network:text,1:text,1.1:text,2:text,2.1:text,3:text,3.1:text,4:text,4.1:text,5:text,5.1:text," +
		"6:text,6.1:text,6.2:text,6.3:text,7:text,7.1:text,7.2:text,7.3:text,7.4:text,7.5:text,8:text," +
		"8.1:text,8.2:text,8.3:text,8.4:text,8.5:text,9:text,9.1:text,10:text,10.1:text,11:text," +
		"11.1:text,12:text,12.1:text,12.2:text,12.3:text,12.4:text,13:text,13.1:text,13.2:text," +
		"13.3:text,13.4:text,13.5:text,14:text,14.1:text,15:text,15.1:text,16:text,16.1:text,16.2:text," +
		"16.3:text,16.4:text,16.5:text,16.6:text,16.7:text,17:text,17.1:text,17.2:text,17.3:text," +
		"17.4:text,17.5:text,17.6:text"},
	{"car_crashes", "total,speeding,alcohol,not_distracted,no_previous,ins_premium,ins_losses,abbrev:text"},
	{"diamonds", "carat,cut:category,color:category,clarity:category,depth,table,price,x,y,z"},
	{"dots", "align:text,choice:text,time,coherence,firing_rate"},
	{"dowjones", "Date:time,Price"},
	{"exercise", "Unnamed: 0,id,diet:category,pulse,time:category,kind:category"},
	{"flights", "year,month:category,passengers"},
	{"fmri", "subject:text,timepoint,event:text,region:text,signal"},
	{"geyser", "duration,waiting,kind:text"},
	{"glue", "Model:text,Year,Encoder:text,Task:text,Score"},
	{"healthexp", "Year,Country:text,Spending_USD,Life_Expectancy"},
	{"iris", "sepal_length,sepal_width,petal_length,petal_width,species:text"},
	{"mpg", "mpg,cylinders,displacement,horsepower,weight,acceleration,model_year,origin:text,name:text"},
	{"penguins", "species:text,island:text,bill_length_mm,bill_depth_mm,flipper_length_mm,body_mass_g,sex:text"},
	{"planets", "method:text,number,orbital_period,mass,distance,year"},
	{"seaice", "Date:time,Extent"},
	{"taxis", "pickup:time,dropoff:time,passengers,distance,fare,tip,tolls,total,color:text,payment:text," +
		"pickup_zone:text,dropoff_zone:text,pickup_borough:text,dropoff_borough:text"},
	{"tips", "total_bill,tip,sex:category,smoker:category,day:category,time:category,size"},
	{"titanic", "survived,pclass,sex:text,age,sibsp,parch,fare,embarked:text,class:category,who:text," +
		"adult_male:boolean,deck:category,embark_town:text,alive:text,alone:boolean"},
}

// SklearnColumns returns the columns that a function of sklearn.datasets gives with as_frame=True; its frame has the
// features, then the targets. It returns nil for a function that it does not know.
func SklearnColumns(loader string) (features, targets []schema.Column) {
	var names string
	target := "target"
	switch loader {
	case "load_iris":
		names = "sepal length (cm),sepal width (cm),petal length (cm),petal width (cm)"
	case "load_wine":
		names = "alcohol,malic_acid,ash,alcalinity_of_ash,magnesium,total_phenols,flavanoids," +
			"nonflavanoid_phenols,proanthocyanins,color_intensity,hue,od280/od315_of_diluted_wines,proline"
	case "load_diabetes":
		names = "age,sex,bmi,bp,s1,s2,s3,s4,s5,s6"
	case "load_breast_cancer":
		for _, statistic := range []string{"mean %s,", "%s error,", "worst %s,"} {
			for measure := range strings.SplitSeq("radius,texture,perimeter,area,smoothness,compactness,concavity,"+
				"concave points,symmetry,fractal dimension", ",") {
				names += fmt.Sprintf(statistic, measure)
			}
		}
	case "load_digits":
		for row := range 8 {
			names += numberedNames(fmt.Sprint("pixel_", row), 8)
		}
	case "load_linnerud":
		names, target = "Chins,Situps,Jumps", "Weight,Waist,Pulse"
	case "load_boston": // it never gave a frame, so its target has no name
		names, target = "CRIM,ZN,INDUS,CHAS,NOX,RM,AGE,DIS,RAD,TAX,PTRATIO,B,LSTAT", ""
	case "fetch_california_housing":
		names, target = "MedInc,HouseAge,AveRooms,AveBedrms,Population,AveOccup,Latitude,Longitude", "MedHouseVal"
	case "fetch_covtype":
		names = "Elevation,Aspect,Slope,Horizontal_Distance_To_Hydrology,Vertical_Distance_To_Hydrology," +
			"Horizontal_Distance_To_Roadways,Hillshade_9am,Hillshade_Noon,Hillshade_3pm," +
			"Horizontal_Distance_To_Fire_Points," + numberedNames("Wilderness_Area", 4) + numberedNames("Soil_Type", 40)
		target = "Cover_Type"
	default:
		return nil, nil
	}
	return listedColumns(names), listedColumns(target)
}

func numberedNames(prefix string, count int) (list string) {
	for i := range count {
		list += fmt.Sprintf("%s_%d,", prefix, i)
	}
	return list
}

// listedColumns reads names between commas. Each is a number, unless it ends in a colon and the name of another type.
func listedColumns(list string) (columns []schema.Column) {
	for name := range strings.FieldsFuncSeq(list, func(c rune) bool { return c == ',' }) {
		column := schema.Column{Name: name, Type: schema.Number}
		for _, other := range []schema.Type{schema.Boolean, schema.Text, schema.Time, schema.Category} {
			if bare, ok := strings.CutSuffix(name, ":"+other.String()); ok {
				column = schema.Column{Name: bare, Type: other}
			}
		}
		columns = append(columns, column)
	}
	return columns
}
