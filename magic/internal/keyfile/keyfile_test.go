package keyfile

import (
	"fmt"
	"strings"
	"testing"
)

// show returns the pairs that a text gives, or the error.
func show(text string, o Options) (pairs, notes string, err error) {
	o.MaxKeys = 10
	f, err := Read(text, o)
	var all []string
	for i, n := range f.Numbers {
		all = append(all, fmt.Sprintf("%d→%d", int64(n), int64(f.Values[i])))
	}
	for i, s := range f.Strings {
		all = append(all, fmt.Sprintf("%q→%d", s, int64(f.Values[i])))
	}
	return strings.Join(all, " "), strings.Join(f.Notes, "\n"), err
}

func TestFormsOfOneTable(t *testing.T) {
	for _, text := range []string{
		"10,5\n20,6\n",
		"key;value\n10;5\n0x14;6",
		"# c\n\n10\t5 // c\n 0X14ULL \t\t6\n",
		"Opcodes\n\n\"id\",\"n\"\n\"10\",\"5\",,\n,,\n20.0, 6\n",
		"value,key\n5,010\n6,+20\n",
		"10: 5,\n20: 6,\n",
		"10 => 5, # five\n/* x */ 20 = 6\n",
		"k v\n10 5\nk v\n2_0\t6\n",
		"10,\t5\n20,\t6\n",
		"```\n'10','5'\n20,6\n```\n",
		"#say \"x\n10,5\n#30,7\n20,6\n",
		"#,key,value\n1,10,5\n2,20,6\n",
		"name\tnote\tkey\tvalue\na, b\t\t10\t5\nc; d\t\t20\t6\n",
		"name,key,value\n\"a, b\n30,7\",10,5\nc,20,6\n",
		"time,key,value\n12:30,10,5\n13:45,20,6\n",
		"name,key,value\nx=1,10,5\nD,20,6\n",
		"name,key,value\n#define,10,5\nD,20,6\n",
		"name,key,value\n#if,10,5\n// x,20,6\n",
		"name,key,value\nC#,10,5\nD,20,6\n",
		"name,key,value\na;b,10,5\nhttp://c;d,20,6\n",
	} {
		if got, _, err := show(text, Options{}); got != "10→5 20→6" {
			t.Errorf("%q: got %s; error %v", text, got, err)
		}
	}
}

func TestKeysAndNotes(t *testing.T) {
	hex, strs := Options{Hex: true, Kind: Numbers}, Options{Kind: Strings}
	for _, c := range []struct {
		text       string
		o          Options
		want, note string
	}{
		{"key,name,note\n1,a,x\n2,b,y\n", Options{}, "1→0 2→1", `no column is named "value"`},
		{"key,name\n1,a\n2,b\n", Options{}, "1→0 2→1", "is the header"},
		{"id\n7,\n8,\n", Options{}, "7→0 8→1", `"id" is the header`},
		{"ff\n-1\nff\n10\n", hex, "255→0 -1→1 16→2", "line 3: skipped as a repeat"},
		{"ff aa\nfe ab\n", hex, "255→170 254→171", ""},
		{"if\nelse\n", Options{}, `"if"→0 "else"→1`, "strings"},
		{"add\nsub\n1\n2", strs, `"add"→0 "sub"→1 "1"→2 "2"→3`, ""},
		{"key\norder by\nstd::map\n3des\n", Options{}, `"key"→0 "order by"→1 "std::map"→2 "3des"→3`, "is read as a key"},
		{"# directives, all\n#if\n#define\n", Options{}, `"#if"→0 "#define"→1`, "line 1: skipped as a comment"},
		{"==\n,\n//\n;\n\"\"\"\"\n", Options{}, `"=="→0 ","→1 "//"→2 ";"→3 "\""→4`, "read as data"},
		{"word,token\nkey,4\n\" a,b \",5\n", Options{}, `"key"→4 " a,b "→5`, "header"},
		{"\"if\" => 4,\n\"é\" => 5,\n", Options{}, `"if"→4 "é"→5`, ""},
		{"If\nIF\nÉ\né\n", Options{Kind: Strings, IgnoreCase: true}, `"If"→0 "É"→1 "é"→2`, "repeat"},
		{"%{\n#include <x>\n%}\nstruct k { char *name; int n; };\n%%\n# c\nif, 010\n\"a,\\42\\x41\\n\", -1\n%%\nint f;\n",
			Options{}, `"if"→8 "a,\"A\n"→-1`, "lines 6 to 8"},
		{"%ignore-case\n%delimiters=;\n%%\na,b; T_A\nA,B; 1\nc\n", Options{}, `"a,b"→0 "c"→1`, "numbered"},
		{"if\nelse\n%%\nint f;\n", Options{}, `"if"→0 "else"→1`, ""},
		{"+\n%%\n%/%\n", strs, `"+"→0`, "line 2: all from here on is skipped"},
		{"+\n\"%%\"\n%/%\n", strs, `"+"→0 "%%"→1 "%/%"→2`, ""},
		{"*\n```\n/**/\n", strs, `"*"→0`, "line 2 and 1 more: a comment or a fence"},
		{"a\n1//2\n", strs, `"a"→0 "1"→1`, "line 2: a comment"},
		{"\"```\"\n\"/**/\"\n\"1//2\"\n", strs, "\"```\"→0 \"/**/\"→1 \"1//2\"→2", ""},
		{"# 5\" disks\n\"a\n1 // b\n```\n\"\n```\n", strs, "\"a\\n1 // b\\n```\\n\"→0", "line 6: a comment or a fence"},
		{"key,value\n1,000\n2,050\n", Options{}, "1→0 2→50", ""},
		{"key,name\na,b\nkey,name\n", strs, `"a"→0`, "line 3: skipped as a repeat of the header"},
		{"&amp;\n&lt;\n", Options{}, `"&amp"→0 "&lt"→1`, "the separator is ';'"},
		{"\"&amp;\"\n\"&lt;\"\n", Options{}, `"&amp;"→0 "&lt;"→1`, ""},
		{"if\n;;\n", Options{}, `"if"→0`, "line 2: skipped, since every field is empty"},
		{"%%\n#if\n\"#else\"\n", Options{}, `"#else"→0`, "line 2: skipped as a comment"},
		{"%d\n%%\n%s\n", strs, `"%s"→0`, "line 2: all up to here"},
		{"key value\n1 000\n", Options{}, "1→0", ""},
		{"if, IF, 1\n2, TWO, 2\n", Options{Gperf: true}, `"if"→0 "2"→1`, ""},
	} {
		got, notes, err := show(c.text, c.o)
		if got != c.want || !strings.Contains(notes, c.note) {
			t.Errorf("%q: got %s, want %s; error %v; want %q among the notes:\n%s", c.text, got, c.want, err, c.note, notes)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string][]string{
		"key;value\n1;2,5\n2;3,5\n":          {"line 2", `"2,5"`},
		"1;2,5\n2;3,5\n":                     {"line 1", `"2,5"`},
		"ff\nfe\n10\n20\n":                   {"line 1", "--hex"},
		"ff\n10\n20\n":                       {"line 1", "--hex"},
		"ff\nfe\n":                           {"--hex", "--strings"},
		"add\nsub\n1\n2":                     {"line 1", "--strings"},
		"mul\nsub\n1\n2":                     {"line 1", "--strings"},
		"1\nsub\n":                           {"line 2", "--strings"},
		"mul,\nsub,1\nxor,2\n":               {"line 1", "no value"},
		"1,2\n3,4\n0x1,5\n":                  {"line 3", "line 1"},
		"1\n18446744073709551616":            {"line 2", "64 bits"},
		"1.23E+18\n":                         {"rounded"},
		"1,2\n3\n":                           {"line 2", "missing"},
		"1,2\n,3\n":                          {"line 2", "missing"},
		"1,2\n3,4\n5;6\n":                    {"line 3", "separator"},
		"key\n1,000\n":                       {"thousands"},
		"3,500\n1,000\n":                     {"line 2", "thousands"},
		"1 000\n2 500\n":                     {"line 1", "thousands", `"key value"`},
		"id\tcode\tvalue\n1\t7\t\n":          {"line 1", `named "key"`},
		"%d\n%s\n%%\n":                       {"gperf", `write "%%"`},
		"key,value\n1,000,5\n":               {"thousands"},
		"1\u00a0000\n2\n":                    {"line 1", "thousands"},
		"1.000\n":                            {"whole number"},
		"#DIV/0!,5\n1,2\n":                   {"line 1"},
		"1,2,3\n":                            {"3 fields"},
		"12x\n13\n":                          {"line 1"},
		"key,value\n":                        {"no keys"},
		"# nothing here\n":                   {"no keys"},
		"key,note\n1,\"a\n2,b\n":             {"line 2", "quote"},
		"%%\n\"\\777\"\n":                    {"line 2", "escape"},
		"%%\n\"\\377\"\n":                    {"line 2", "UTF-8"},
		strings.Repeat("x", MaxLength+1):     {"limit"},
		"0\n1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n": {"line 11", "limit"},
	} {
		got, _, err := show(text, Options{})
		for _, part := range want {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%.40q: got %s and the error %v, want one with %q", text, got, err, part)
			}
		}
	}
}
