package release

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"
)

func (f folder) parse(text string) any {
	f.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		f.Fatalf("%v in %.200q", err, text)
	}
	return value
}

// mustKeep fails unless the JSON in got holds all that is in want.
func (f folder) mustKeep(name, want, got string) {
	f.Helper()
	for _, loss := range losses(name, f.parse(want), f.parse(got)) {
		f.Error(loss)
	}
}

// mustKeepShape is mustKeep for results of a search, where only the names and types of fields are promised.
func (f folder) mustKeepShape(name, want, got string) {
	f.Helper()
	have := fields(name, f.parse(got))
	for _, field := range fields(name, f.parse(want)) {
		if !slices.Contains(have, field) {
			f.Errorf("%s is gone", field)
		}
	}
}

func kind(value any) string {
	switch value.(type) {
	case string:
		return "<string>"
	case float64:
		return "<number>"
	case bool:
		return "<bool>"
	}
	return "<other>"
}

// fields lists the path and kind of each leaf, without telling the elements of an array apart.
func fields(path string, value any) []string {
	var all []string
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			all = append(all, fields(path+"."+name, member)...)
		}
	case []any:
		for _, element := range value {
			all = append(all, fields(path+"[]", element)...)
		}
	default:
		all = append(all, path+" "+kind(value))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// losses lists what want has and got lacks. Got's objects may have more members. In want, "<string>" and
// "<number>" stand for any value of the kind, and "..." at the end of an array for any further elements.
func losses(path string, want, got any) []string {
	switch want := want.(type) {
	case map[string]any:
		if object, ok := got.(map[string]any); ok {
			return objectLosses(path, want, object)
		}
	case []any:
		if array, ok := got.([]any); ok {
			return arrayLosses(path, want, array)
		}
	case float64:
		// A mean may be rounded differently on another processor.
		if number, ok := got.(float64); ok && math.Abs(number-want) <= 1e-12*math.Abs(want) {
			return nil
		}
	default:
		if want == got || want == kind(got) {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s is %#v, want %#v", path, got, want)}
}

func objectLosses(path string, want, got map[string]any) (all []string) {
	for name := range want {
		if _, ok := got[name]; !ok {
			all = append(all, path+"."+name+" is gone")
			continue
		}
		all = append(all, losses(path+"."+name, want[name], got[name])...)
	}
	return all
}

func arrayLosses(path string, want, got []any) (all []string) {
	if last := len(want) - 1; last >= 0 && want[last] == "..." {
		want = want[:last]
		got = got[:min(last, len(got))]
	}
	if len(got) != len(want) {
		return []string{fmt.Sprintf("%s has %d elements, want %d", path, len(got), len(want))}
	}
	for i := range want {
		all = append(all, losses(fmt.Sprintf("%s[%d]", path, i), want[i], got[i])...)
	}
	return all
}

func TestLosses(t *testing.T) {
	f := scratch(t)
	want := f.parse(`{"a": 1, "b": "<string>", "c": [true, "..."], "d": null}`)
	for got, count := range map[string]int{
		`{"a": 1, "b": "x", "c": [true], "d": null}`:              0,
		`{"a": 1, "b": "", "c": [true, 2], "d": null, "more": 3}`: 0,
		`{"a": 2, "b": "x", "c": [true], "d": null}`:              1,
		`{"a": "1", "b": 1, "c": [true], "d": null}`:              2,
		`{"a": 1, "b": "x", "c": []}`:                             2,
	} {
		if found := losses("", want, f.parse(got)); len(found) != count {
			t.Errorf("%s: %q, want %d losses", got, found, count)
		}
	}
}
