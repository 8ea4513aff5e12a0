package engine

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Errors from [Engine.SetOption] wrap one of these.
var (
	ErrUnknownOption = errors.New("unknown option")
	ErrOptionValue   = errors.New("bad value")
)

// OptionType is the kind of value that an option takes, by its UCI name.
type OptionType string

// The types of option.
const (
	Check  OptionType = "check"  // true or false
	Spin   OptionType = "spin"   // a whole number from Min to Max
	Combo  OptionType = "combo"  // one of Choices
	Button OptionType = "button" // no value: setting it does something
	String OptionType = "string"
)

// Option describes one of the engine's settings. docs/guis.md explains them all.
type Option struct {
	Name           string
	Type           OptionType
	Default, Value string
	Min, Max       int
	Choices        []string
}

// option ties an Option to the setting that it controls.
type option struct {
	Option
	field any                      // *bool, *int or *string; nil for a button
	apply func(value string) error // does the work behind a checked value, or refuses it; may be nil
}

func check(name string, field *bool) option {
	return option{Option: Option{Name: name, Type: Check}, field: field}
}

func spin(name string, field *int, low, high int) option {
	return option{Option: Option{Name: name, Type: Spin, Min: low, Max: high}, field: field}
}

func combo(name string, field *string, choices ...string) option {
	return option{Option: Option{Name: name, Type: Combo, Choices: choices}, field: field}
}

func text(name string, field *string) option {
	return option{Option: Option{Name: name, Type: String}, field: field}
}

func button(name string) option { return option{Option: Option{Name: name, Type: Button}} }

func (o option) then(apply func(value string) error) option {
	o.apply = apply
	return o
}

func (o option) value() string {
	switch field := o.field.(type) {
	case *bool:
		return strconv.FormatBool(*field)
	case *int:
		return strconv.Itoa(*field)
	case *string:
		return *field
	}
	return ""
}

// normalise checks a value and returns its one proper spelling.
func (o option) normalise(value string) (string, error) {
	switch o.Type {
	case Check:
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return "", errors.New("want true or false")
		}
		return strconv.FormatBool(on), nil
	case Spin:
		n, err := strconv.Atoi(value)
		if err != nil || n < o.Min || n > o.Max {
			return "", fmt.Errorf("want a whole number from %d to %d", o.Min, o.Max)
		}
		return strconv.Itoa(n), nil
	case Combo:
		i := slices.IndexFunc(o.Choices, func(choice string) bool { return strings.EqualFold(choice, value) })
		if i < 0 {
			return "", fmt.Errorf("want one of %s", strings.Join(o.Choices, ", "))
		}
		return o.Choices[i], nil
	}
	return value, nil
}

func (o option) set(given string) error {
	value, err := o.normalise(strings.TrimSpace(given))
	if err == nil && o.apply != nil {
		err = o.apply(value)
	}
	if err != nil {
		return fmt.Errorf("%w %.200q for %s: %w", ErrOptionValue, given, o.Name, err)
	}
	switch field := o.field.(type) {
	case *bool:
		*field = value == "true"
	case *int:
		*field, _ = strconv.Atoi(value)
	case *string:
		*field = value
	}
	return nil
}

// Options lists the engine's options with their current values.
func (e *Engine) Options() []Option {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	defaults := (&Engine{settings: defaultSettings()}).options()
	var list []Option
	for i, o := range e.options() {
		o.Default, o.Value = defaults[i].value(), o.value()
		list = append(list, o.Option)
	}
	return list
}

// Option returns the option with the given name, ignoring case.
func (e *Engine) Option(name string) (Option, bool) {
	for _, o := range e.Options() {
		if strings.EqualFold(o.Name, name) {
			return o, true
		}
	}
	return Option{}, false
}

// SetOption sets an option by its UCI name, ignoring case: SetOption("Threads", "4"). After an error
// the option keeps its old value.
func (e *Engine) SetOption(name, value string) error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.searcher == nil {
		return ErrClosed
	}
	return e.set(name, value)
}

func (e *Engine) set(name, value string) error {
	for _, o := range e.options() {
		if strings.EqualFold(o.Name, name) {
			return o.set(value)
		}
	}
	return fmt.Errorf("%w %.60q", ErrUnknownOption, name)
}
