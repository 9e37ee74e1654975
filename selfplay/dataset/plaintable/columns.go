package plaintable

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/internal/input"
)

// The columns of a plain table.
const (
	colSFEN = iota
	colOutcome
	colScore
	colGame
	colPly
	colMove
	colRules
)

var knownColumns = [...]struct {
	name          string
	required      bool
	text, numbers bool
	holds, cast   string
}{
	colSFEN:    {name: "sfen", required: true, text: true, holds: "strings", cast: "String"},
	colOutcome: {name: "outcome", required: true, numbers: true, holds: "the numbers 1, 0 and -1, for the side to move", cast: "Int8"},
	colScore:   {name: "score", numbers: true, holds: "whole numbers", cast: "Int16"},
	colGame:    {name: "game", text: true, numbers: true, holds: "numbers or strings", cast: "String"},
	colPly:     {name: "ply", numbers: true},
	colMove:    {name: "move", text: true},
	colRules:   {name: "rules", text: true, holds: "names of rules, such as standard or ko", cast: "String"},
}

// findColumns finds the columns, in any letter case, and returns their names in the file.
func (t *reader) findColumns(fields []arrowio.Field) (names []string, err error) {
	for i, want := range knownColumns {
		t.at[i] = -1
		found := slices.DeleteFunc(slices.Clone(fields), func(f arrowio.Field) bool {
			return !strings.EqualFold(strings.TrimSpace(f.Name), want.name)
		})
		if len(found) == 0 {
			if want.required {
				return nil, missingColumn(t.path, want.name, fields)
			}
			continue
		}
		kind := found[0].Kind()
		fits := kind == arrowio.Empty || want.text && kind == arrowio.Text || want.numbers && (kind == arrowio.Integer || kind == arrowio.Float)
		switch {
		case fits && len(found) == 1:
			t.at[i], names = len(names), append(names, found[0].Name)
		case i == colMove || i == colPly: // a fit can do without them, so an unrelated column of that name is ignored
		case fits:
			return nil, input.Errorf("%s has %d columns named %s; drop all but one", t.path, len(found), want.name)
		default:
			return nil, input.Errorf("%s: the column %s has the type %s, but must hold %s; cast it, as with polars' pl.col(%q).cast(pl.%s)",
				t.path, want.name, found[0].Type(), want.holds, found[0].Name, want.cast)
		}
	}
	t.summary.HasGame, t.summary.HasPly = t.at[colGame] >= 0, t.at[colPly] >= 0
	return names, nil
}

func missingColumn(path, name string, fields []arrowio.Field) error {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	advice := "a table needs sfen and outcome"
	if slices.Contains(names, "moves") && slices.Contains(names, "termination") {
		advice = "this is a table of games: give the dataset's folder, or a table of positions"
	} else if near := input.Nearest(name, names); near != "" {
		advice = fmt.Sprintf("if %s is meant, rename it", input.Quote(near))
	}
	const most = 12
	if len(names) > most {
		names = append(names[:most], "...")
	}
	return input.Errorf("%s has no column %s, only %q; %s", path, name, names, advice)
}
