package uci

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Option is one of an engine's settings.
type Option struct {
	Name           string
	Type           OptionType
	Default, Value string
	Min, Max       int64    // of a Spin; both 0 if the engine names no range
	Choices        []string // of a Combo

	blank string // how this engine spells an empty string
}

// OptionType is the kind of value that an option takes.
type OptionType string

// The types of option.
const (
	Check  OptionType = "check"  // true or false
	Spin   OptionType = "spin"   // a whole number from Min to Max
	Combo  OptionType = "combo"  // one of Choices
	Button OptionType = "button" // no value: setting it does something
	String OptionType = "string"
)

// Options lists the engine's options in its own order, with the values last set.
func (e *Engine) Options() []Option {
	e.optionsMu.Lock()
	defer e.optionsMu.Unlock()
	options := slices.Clone(e.options)
	for i := range options {
		options[i].Choices = slices.Clone(options[i].Choices)
	}
	return options
}

// Option returns the option with the given name, ignoring case.
func (e *Engine) Option(name string) (Option, bool) {
	e.optionsMu.Lock()
	defer e.optionsMu.Unlock()
	i := e.optionIndex(name)
	if i < 0 {
		return Option{}, false
	}
	option := e.options[i]
	option.Choices = slices.Clone(option.Choices)
	return option, true
}

func (e *Engine) optionIndex(name string) int {
	return slices.IndexFunc(e.options, func(o Option) bool { return strings.EqualFold(o.Name, name) })
}

// SetOption sets an option, ignoring the case of its name, and waits until the engine has taken it:
// SetOption(ctx, "Threads", "4"). A button takes the value "". What the engine did not offer is refused
// and never sent.
//
// Each search sets UCI_Chess960 and UCI_AnalyseMode as it needs them, and Ponder if it ponders.
func (e *Engine) SetOption(ctx context.Context, name, value string) error {
	option, ok := e.Option(name)
	if !ok {
		return fmt.Errorf("%w %q", ErrUnknownOption, name)
	}
	spelt, err := option.spell(value)
	if err != nil {
		return fmt.Errorf("%w %q for %s: %w", ErrOptionValue, value, option.Name, err)
	}
	return e.inTurn(ctx, func() error {
		e.sendOption(option, spelt)
		return e.synchronize(ctx)
	})
}

// setSwitch sets a check option if the engine has it, and reports whether it has.
func (e *Engine) setSwitch(name string, on bool) bool {
	option, ok := e.Option(name)
	if value := strconv.FormatBool(on); ok && option.Value != value {
		e.sendOption(option, value)
	}
	return ok
}

func (e *Engine) sendOption(option Option, value string) {
	e.optionsMu.Lock()
	e.options[e.optionIndex(option.Name)].Value = value
	e.optionsMu.Unlock()

	command := "setoption name " + option.Name
	if value == "" {
		value = option.blank
	}
	if option.Type != Button {
		command += " value " + value
	}
	e.process.send(command)
}

// spell returns value as the engine writes it, or says what the option takes.
func (o Option) spell(value string) (string, error) {
	switch o.Type {
	case Check:
		return choose([]string{"true", "false"}, value)
	case Combo:
		return choose(o.Choices, value)
	case Spin:
		n, err := strconv.ParseInt(value, 10, 64)
		if err != nil {
			return "", errors.New("want a whole number")
		}
		if hasRange := o.Min != 0 || o.Max != 0; hasRange && (n < o.Min || n > o.Max) {
			return "", fmt.Errorf("want %d to %d", o.Min, o.Max)
		}
		return strconv.FormatInt(n, 10), nil
	case Button:
		if value != "" {
			return "", errors.New("a button takes none")
		}
	}
	// The engine would take a second line for a command.
	if strings.ContainsAny(value, "\r\n\x00") {
		return "", errors.New("want one line of text")
	}
	return value, nil
}

func choose(choices []string, value string) (string, error) {
	for _, choice := range choices {
		if strings.EqualFold(choice, value) {
			return choice, nil
		}
	}
	return "", fmt.Errorf("want one of %q", choices)
}

// declare records an "option" line, unless it cannot be read.
func (e *Engine) declare(text string) {
	option, ok := parseOption(text)
	if ok && e.optionIndex(option.Name) < 0 {
		e.options = append(e.options, option)
	}
}

// A name may hold spaces, and even the word "type".
var optionPattern = regexp.MustCompile(`^name\s+(.+?)\s+type\s+(check|spin|combo|button|string)(\s.*)?$`)

func parseOption(text string) (Option, bool) {
	parts := optionPattern.FindStringSubmatch(text)
	if parts == nil {
		return Option{}, false
	}
	o := Option{Name: strings.Join(strings.Fields(parts[1]), " "), Type: OptionType(parts[2])}
	if o.Type == String {
		o.readText(parts[3])
	} else {
		o.readFields(parts[3])
	}
	o.Value = o.Default
	return o, true
}

// readText takes the rest of the line, since a path may hold any word.
func (o *Option) readText(text string) {
	_, o.Default = cutWord(text)
	// An engine that writes nothing for an empty string would take "<empty>" for a file's name.
	if o.Default != "" {
		o.blank = "<empty>"
	}
	if o.Default == o.blank {
		o.Default = ""
	}
}

func (o *Option) readFields(text string) {
	isField := func(word string) bool { return slices.Contains([]string{"default", "min", "max", "var"}, word) }
	for words := strings.Fields(text); len(words) > 0; {
		end := 1
		for end < len(words) && !isField(words[end]) {
			end++
		}
		value := strings.Join(words[1:end], " ")
		switch words[0] {
		case "default":
			o.Default = value
		case "min":
			o.Min, _ = strconv.ParseInt(value, 10, 64)
		case "max":
			o.Max, _ = strconv.ParseInt(value, 10, 64)
		case "var":
			o.Choices = append(o.Choices, value)
		}
		words = words[end:]
	}
}
