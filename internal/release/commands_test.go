package release

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// pinnedCommand is a paragraph of flags.txt.
type pinnedCommand struct {
	name  string
	flags []pinnedFlag
}

type pinnedFlag struct{ spellings, values []string }

func pinnedCommands(t *testing.T) []pinnedCommand {
	text, err := os.ReadFile("testdata/flags.txt")
	check(t, err)
	var commands []pinnedCommand
	for _, paragraph := range strings.Split(strings.TrimSpace(string(text)), "\n\n")[1:] {
		lines := strings.Split(paragraph, "\n")
		command := pinnedCommand{name: lines[0]}
		for _, line := range lines[1:] {
			var flag pinnedFlag
			for _, word := range strings.Fields(line) {
				if strings.HasPrefix(word, "-") {
					flag.spellings = append(flag.spellings, word)
				} else {
					flag.values = append(flag.values, word)
				}
			}
			command.flags = append(command.flags, flag)
		}
		commands = append(commands, command)
	}
	return commands
}

// With --help, a command parses its flags and does nothing else.
func TestFlags(t *testing.T) {
	for _, command := range pinnedCommands(t) {
		t.Run(command.name, func(t *testing.T) {
			f := scratch(t)
			help := f.run(command.name, "--help").stdout
			program, sub, _ := strings.Cut(command.name, " ")
			if sub != "" && help == f.run(program, "--help").stdout {
				t.Fatal("the command is gone")
			}

			var valued []string
			for _, flag := range command.flags {
				for _, spelling := range flag.spellings {
					if flag.values == nil {
						f.run(command.name, "--help", spelling) // last, so it finds no value to take
					}
					for _, value := range flag.values {
						valued = append(valued, spelling+"="+value)
					}
				}
				if len(flag.spellings) == 2 {
					f.mustSay(help, flag.spellings[1]+", "+flag.spellings[0])
				}
			}
			f.run(command.name+" --help", valued...)
			logUnpinned(t, command, help)
		})
	}
}

func logUnpinned(t *testing.T, command pinnedCommand, help string) {
	for _, match := range regexp.MustCompile(`(?m)^  (?:-\w,|   ) (--[\w-]+)`).FindAllStringSubmatch(help, -1) {
		name := match[1]
		pins := func(flag pinnedFlag) bool { return flag.spellings[0] == name }
		if name != "--help" && command.flags != nil && !slices.ContainsFunc(command.flags, pins) {
			t.Logf("not pinned yet: %s", name)
		}
	}
}

type uciOption struct {
	kind      string
	low, high int
	choices   []string
}

func uciOptions(text string) map[string]uciOption {
	pattern := regexp.MustCompile(`(?m)^option name (.+) type (\w+)(?:.* min (\S+) max (\S+))?(.*)$`)
	options := map[string]uciOption{}
	for _, match := range pattern.FindAllStringSubmatch(strings.ReplaceAll(text, "\r", ""), -1) {
		option := uciOption{kind: match[2], choices: strings.Split(match[5], " var ")[1:]}
		option.low, _ = strconv.Atoi(match[3])
		option.high, _ = strconv.Atoi(match[4])
		options[match[1]] = option
	}
	return options
}

// Defaults may change, and ranges and choices may grow.
func TestUCIOptions(t *testing.T) {
	eachRelease(t, func(f folder) {
		pinned := uciOptions(f.read("options.txt"))
		if len(pinned) != strings.Count(f.read("options.txt"), "\n") {
			f.Fatalf("understood only %d options", len(pinned))
		}
		options := uciOptions(f.feed("uci\n", "fram").stdout)
		for name, old := range pinned {
			now, ok := options[name]
			if !ok {
				f.Errorf("the option %s is gone", name)
				continue
			}
			gone := func(choice string) bool { return !slices.Contains(now.choices, choice) }
			if now.kind != old.kind || now.low > old.low || now.high < old.high || slices.ContainsFunc(old.choices, gone) {
				f.Errorf("the option %s is %+v, but was %+v", name, now, old)
			}
		}
	}, "options.txt")
}
