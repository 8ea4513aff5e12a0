package uci

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/framchess/fram/engine"
)

// empty is how the protocol spells an empty string.
const empty = "<empty>"

func (s *session) identify(string) {
	s.console.Printf("id name %s\nid author the Fram authors", s.name)
	for _, o := range s.engine.Options() {
		text := fmt.Sprintf("option name %s type %s", o.Name, o.Type)
		if o.Type != engine.Button {
			text += " default " + cmp.Or(o.Default, empty)
		}
		if o.Type == engine.Spin {
			text += fmt.Sprintf(" min %d max %d", o.Min, o.Max)
		}
		for _, choice := range o.Choices {
			text += " var " + choice
		}
		s.console.Printf("%s", text)
	}
	s.console.Printf("uciok")
}

func (s *session) setOption(args string) {
	word, value := cutWord(args)
	for word != "name" && word != "" {
		word, value = cutWord(value)
	}
	if word == "" {
		s.complain(errors.New("setoption: want name NAME [value VALUE]"))
		return
	}
	var name []string
	for word, value = cutWord(value); word != "" && word != "value"; word, value = cutWord(value) {
		name = append(name, word)
	}
	if value == empty {
		value = ""
	}
	if err := s.console.SetOption(s.engine, strings.Join(name, " "), value); err != nil {
		s.complain(err)
	}
}

// isOn reports whether a check option is set. It must not be called during a search.
func (s *session) isOn(name string) bool {
	o, _ := s.engine.Option(name)
	return o.Value == "true"
}
