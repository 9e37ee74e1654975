package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

const (
	emptyBoard   = "9/9/9/9/9/9/9/9/9 " // what a page draws before it has a position
	movePattern  = `(?:\d+\. ?)?(?:[1-9][a-i][1-9][a-i]|\+?[PLNSGBRK](?:[1-9][a-i])?[-x*][1-9][a-i])[+=]?[!?]*`
	startPattern = `startpos|(?:[1-9+a-zA-Z]+/){8}[1-9+a-zA-Z]+ [bw] [-\w]+(?: \d+)?`
)

var (
	// exampleLine matches a start with any moves, or else two or more moves in a row.
	exampleLine   = regexp.MustCompile(`(` + startPattern + `)"?((?: moves)?(?: +` + movePattern + `)+)?|` + movePattern + `(?: +` + movePattern + `)+`)
	exampleRules  = regexp.MustCompile(`(?:--rules |rules=)([a-z,-]+)`)
	exampleRecord = regexp.MustCompile("(?ms)^\\[Rules \".*?^```|^//\t\\[Rules \"[^\n]*\n(?://(?:\t[^\n]*)?\n)+")
)

// playExamples plays the records and the lines of moves in a text, and counts them. Moves
// with no start of their own must be legal from the initial position, or from the last one named.
func playExamples(text string) (played int, err error) {
	text = exampleRecord.ReplaceAllStringFunc(text, func(block string) string {
		_, fault := record.Parse("a record", []byte(strings.NewReplacer("//", "", "```", "").Replace(block)), rules.Standard)
		played, err = played+1, errors.Join(err, fault)
		return ""
	})
	last := "startpos"
	for line := range strings.Lines(text) {
		r := rules.Standard
		if stated := exampleRules.FindStringSubmatch(line); stated != nil {
			r, _ = rules.ParseRules(stated[1]) // a placeholder leaves the standard ones
		}
		if strings.Contains(line, "+moves+") { // a link
			line = strings.ReplaceAll(line, "+", " ")
		}
		for _, match := range exampleLine.FindAllStringSubmatch(line, -1) {
			example := match[0]
			if strings.HasPrefix(example, emptyBoard) {
				continue
			}
			if match[1] != "" {
				example = match[1] + match[2]
				last = example
			}
			_, fault := rules.ParseGame(example, r)
			if _, afterLast := rules.ParseGame(last+" "+example, r); fault != nil && (match[1] != "" || afterLast != nil) {
				err = errors.Join(err, fmt.Errorf("%s: %w", example, fault))
			}
			played++
		}
	}
	return played, err
}

// sources are the project's own files and folders. A run's output may lie beside them.
var sources = []string{"README.md", "CHANGELOG.md", "docs", "rules", "eval", "selfplay", "tuning", "analysis", "configs", "cmd", "internal"}

// eachSource calls visit with the text of each file that has one of the endings, tests aside.
// It leaves out folders that a command wrote, such as the runs of `go run .` in cmd/oneking.
func eachSource(t *testing.T, endings []string, visit func(path, text string)) {
	t.Helper()
	walk := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name()[0] == '.' || isOutput(path)):
			return filepath.SkipDir
		case !slices.Contains(endings, filepath.Ext(path)) || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		text, err := os.ReadFile(path)
		visit(path, string(text))
		return err
	}
	for _, source := range sources {
		if err := filepath.WalkDir(filepath.Join("../..", source), walk); err != nil {
			t.Fatal(err)
		}
	}
}

func isOutput(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, ".oneking-lock"))
	return err == nil
}

// Help and messages are strings of the source, so this covers them with the docs and the comments.
func TestEveryExampleIsLegal(t *testing.T) {
	total := 0
	eachSource(t, []string{".md", ".go", ".js", ".html", ".yaml"}, func(path, text string) {
		played, err := playExamples(text)
		if total += played; err != nil {
			t.Errorf("%s: %v", path, err)
		}
	})
	if total < 50 {
		t.Errorf("only %d examples were found", total)
	}
	for _, illegal := range []string{
		"such as `7g7f 3c3d`",
		"startpos moves 7g7f 3c3d 1-0",
		"1. P-7f 2. P-3d",
		"#position=startpos+moves+7g7f+3c3d",
		"sfen " + rules.StartSFEN + "\n7g7f 3c3d 35 6 120",
		"[Rules \"ko\"]\n\n1. P-2f\n  (1. K-5d)\n```",
	} {
		if _, err := playExamples(illegal); err == nil {
			t.Errorf("%q passes for legal", illegal)
		}
	}
}

var (
	shellBlock = regexp.MustCompile("(?ms)^```(?:sh|bash|console)\n.*?^```")
	// exampleCommand matches the arguments up to a comment, a pipe or a redirection.
	exampleCommand = regexp.MustCompile(`(?m)(?:^|[|(&;$]|=\S*) *(?:\./)?oneking((?: +(?:"[^"\n]*"|'[^'\n]*'|[^\s"'#|<>&;()]+)+)*)`)
	shellWord      = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|[^\s"']+)+`)
)

// checkCommand reports whether a command takes those flags and that many arguments.
func checkCommand(t *testing.T, arguments string) error {
	args := shellWord.FindAllString(arguments, -1)
	for i, arg := range args {
		args[i] = strings.Trim(arg, `"'`)
	}
	cmd, args, err := newApp(t.Context(), nil, nil, nil, nil).root().Find(args)
	if err != nil {
		return err
	}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	if err := cmd.ParseFlags(args); err != nil || cmd.Flags().Changed("help") {
		return err
	}
	if args = cmd.Flags().Args(); cmd.HasSubCommands() && len(args) > 0 {
		return unknownCommand(cmd, args[0])
	}
	return cmp.Or(cmd.ValidateArgs(args), cmd.ValidateFlagGroups())
}

func TestEveryExampleCommandParses(t *testing.T) {
	total := 0
	check := func(where, text string) {
		for _, match := range exampleCommand.FindAllStringSubmatch(strings.ReplaceAll(text, "\\\n", " "), -1) {
			total++
			if err := checkCommand(t, match[1]); err != nil {
				t.Errorf("%s: oneking%s: %v", where, match[1], err)
			}
		}
	}
	eachCommand(newApp(t.Context(), nil, nil, nil, nil).root(), func(cmd *cobra.Command) { check(cmd.CommandPath()+" --help", cmd.Example) })
	eachSource(t, []string{".md"}, func(path, text string) { check(path, strings.Join(shellBlock.FindAllString(text, -1), "\n")) })
	if total < 100 {
		t.Errorf("only %d commands were found", total)
	}
	for _, wrong := range []string{"shwo", "data imprt x", "show --flipped", "data import a b"} {
		if checkCommand(t, wrong) == nil {
			t.Errorf("oneking %s passes", wrong)
		}
	}
}
