package frontend

import (
	"fmt"
	"reflect"
	"strings"
)

// dumper writes a tree as Type@start:end{Field=value ...}, without the fields that are empty.
type dumper struct {
	strings.Builder
	source string
}

func dump(source string, body []Stmt) string {
	d := dumper{source: source}
	if len(body) > 0 {
		d.value(reflect.ValueOf(body))
	}
	return d.String()
}

func (d *dumper) value(v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		if v.IsNil() {
			d.WriteString("nil")
		} else {
			d.value(v.Elem())
		}
	case reflect.Struct:
		d.record(v)
	case reflect.Slice:
		separator := "["
		for i := range v.Len() {
			d.WriteString(separator)
			d.value(v.Index(i))
			separator = " "
		}
		d.WriteString("]")
	case reflect.String:
		d.quote(v.String())
	case reflect.Float64:
		fmt.Fprintf(d, "%.17g", v.Float())
	default:
		fmt.Fprintf(d, "%#v", plain(v))
	}
}

func plain(v reflect.Value) any {
	if v.CanUint() {
		return int(v.Uint())
	}
	return v.Interface()
}

func (d *dumper) record(v reflect.Value) {
	name := v.Type().Name()
	d.WriteString(name)
	span, spanned := v.Field(0).Interface().(Span)
	if spanned && name != "Case" { // CPython gives a case no span
		fmt.Fprintf(d, "@%d:%d", span.Start, span.End)
	}
	d.WriteString("{")
	separator := ""
	for i := range v.NumField() {
		key, field := v.Type().Field(i).Name, v.Field(i)
		empty := field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0
		if empty || key == "Span" || key == "Text" && strings.Contains(d.source[span.Start:span.End], `\N{`) {
			continue
		}
		d.WriteString(separator + key + "=")
		d.value(field)
		separator = " "
	}
	d.WriteString("}")
}

func (d *dumper) quote(text string) {
	d.WriteByte('"')
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			fmt.Fprintf(d, `\x%02x`, c)
		} else {
			d.WriteByte(c)
		}
	}
	d.WriteByte('"')
}
