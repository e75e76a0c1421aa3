package schema

import (
	"reflect"
	"testing"
)

// A field that is added to an expectation must also be added to Equal.
func TestEqualLooksAtEachField(t *testing.T) {
	sample := func() Expectation { return Expectation{Condition: Condition{Steps: []Step{{}}}} }
	changed := sample()
	var vary func(v reflect.Value, name string)
	vary = func(v reflect.Value, name string) {
		old := reflect.ValueOf(v.Interface())
		switch v.Kind() {
		case reflect.Struct:
			for field, value := range v.Fields() {
				vary(value, field.Name)
			}
			return
		case reflect.Slice:
			if v.Len() > 0 {
				vary(v.Index(0), name)
			}
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		case reflect.Bool:
			v.SetBool(true)
		default:
			v.Set(reflect.ValueOf(1).Convert(v.Type()))
		}
		if changed.Equal(sample()) || !changed.Equal(changed) {
			t.Errorf("Equal is wrong about %s", name)
		}
		v.Set(old)
	}
	vary(reflect.ValueOf(&changed).Elem(), "")
}
