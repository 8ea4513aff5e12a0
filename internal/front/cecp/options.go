package cecp

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/framchess/fram/engine"
)

// The options that only this protocol has, since UCI cannot resign.
const (
	resignOption      = "Resign"
	resignScoreOption = "ResignScore"

	minResignScore, maxResignScore = 100, 30000
)

// announce answers "protover" with the features and options.
func (s *session) announce(string) error {
	s.abandon()
	s.console.Printf("feature done=0")
	s.console.Printf(`feature myname="%s" variants="normal,fischerandom" egt="syzygy"`, s.name)
	s.console.Printf("feature ping=1 setboard=1 playother=1 usermove=1 time=1 draw=1 analyze=1 exclude=1" +
		" nps=1 memory=1 smp=1")
	s.console.Printf("feature reuse=1 sigint=0 colors=0 san=0 ics=1 name=1 pause=0 debug=1")
	resign := engine.Option{Name: resignOption, Type: engine.Check, Value: strconv.FormatBool(s.manners.resign)}
	resignScore := engine.Option{
		Name: resignScoreOption, Type: engine.Spin, Value: strconv.Itoa(s.manners.resignScore),
		Min: minResignScore, Max: maxResignScore,
	}
	for _, o := range append(s.engine.Options(), resign, resignScore) {
		if !hasCommand(o.Name) {
			s.console.Printf(`feature option="%s %s"`, o.Name, describe(o))
		}
	}
	s.console.Printf("feature done=1")
	return nil
}

// hasCommand reports whether the protocol has its own way to set an option, or no use for it.
func hasCommand(name string) bool {
	switch name {
	case "Hash", "Threads", "Ponder", "SyzygyPath", "UCI_Chess960", "UCI_ShowWDL", "UCI_AnalyseMode", "UCI_Opponent":
		return true
	}
	return false
}

func describe(o engine.Option) string {
	switch o.Type {
	case engine.Check:
		if o.Value == "true" {
			return "-check 1"
		}
		return "-check 0"
	case engine.Spin:
		return fmt.Sprintf("-spin %s %d %d", o.Value, o.Min, o.Max)
	case engine.Combo:
		choices := slices.Clone(o.Choices)
		choices[slices.Index(choices, o.Value)] = "*" + o.Value
		return "-combo " + strings.Join(choices, " /// ")
	case engine.Button:
		return "-button"
	}
	value := strings.ReplaceAll(o.Value, `"`, "'") // the protocol has no escapes
	if strings.HasSuffix(o.Name, "File") {
		return "-file " + value
	}
	return "-string " + value
}

func (s *session) accepted(feature string) error {
	if feature == "debug" {
		s.comments.Store(true)
	}
	return nil
}

func (s *session) option(args string) error {
	name, value, _ := strings.Cut(args, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	switch {
	case strings.EqualFold(name, resignOption):
		if on, err := strconv.ParseBool(value); err == nil {
			s.manners.resign = on
		} else {
			s.alert("bad value %.40q for %s: want 0 or 1", value, resignOption)
		}
	case strings.EqualFold(name, resignScoreOption):
		if n, err := strconv.Atoi(value); err == nil && n >= minResignScore && n <= maxResignScore {
			s.manners.resignScore = n
		} else {
			s.alert("bad value %.40q for %s: want a whole number from %d to %d",
				value, resignScoreOption, minResignScore, maxResignScore)
		}
	default:
		s.set(name, value)
	}
	return nil
}

// set changes an engine option. Pondering or analysis starts again afterwards.
func (s *session) set(name, value string) {
	s.abandon()
	if err := s.console.SetOption(s.engine, name, value); err != nil {
		s.alert("%v", err)
	}
}

// update is set for what the GUI repeats before every game, and is slow to do again.
func (s *session) update(name, value string) {
	s.abandon()
	if o, _ := s.engine.Option(name); o.Value != value {
		s.set(name, value)
	}
}

func (s *session) memory(text string) error {
	const otherTables = 4 // MiB; the GUI's figure is for all tables together
	megabytes, err := strconv.Atoi(text)
	if err != nil || megabytes < 0 {
		return errNumber
	}
	s.update("Hash", strconv.Itoa(max(megabytes-otherTables, 1)))
	return nil
}

func (s *session) cores(count string) error {
	s.update("Threads", count)
	return nil
}

// xboardSamplePath is what XBoard sends when its user has never set up tablebases.
const xboardSamplePath = "/EGT/Syzygy"

func (s *session) tablebasePath(args string) error {
	kind, path := cutWord(args)
	if !strings.EqualFold(kind, "syzygy") {
		return errors.New("only syzygy tables are read")
	}
	if path == s.egtPath {
		return nil // a bad one has had its dialog
	}
	s.egtPath = path
	if _, err := os.Stat(path); err == nil || path != xboardSamplePath {
		s.set("SyzygyPath", path)
	}
	return nil
}
