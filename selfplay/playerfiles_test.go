//go:build unix

package selfplay

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// loggingEngine writes at each move to one log, and to a new one in a folder.
const loggingEngine = `while read -r command _; do case $command in
usi) echo "option name Eval Dir type string"; echo usiok;;
isready) echo readyok;;
go) echo go >> moves.txt; echo go > "my eval/$$.txt"; echo bestmove resign;;
quit) exit;;
esac; done`

func TestIdentityCoversWhatAnEngineIsGivenButNotWhatItWrites(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		must(0, os.WriteFile(name, []byte(text), 0o600))
	}
	inputs := []string{"engine.sh", "plain", "flag", "quoted", "my eval/deep/nn.bin", "my eval/nn.bin"}
	for _, name := range inputs {
		write(name, loggingEngine)
	}
	identified := func() Player {
		p := Player{Command: "sh engine.sh plain --weights=flag 'run quoted' --log moves.txt --errors errors errors.log --dir . /dev/null " + os.TempDir()}
		must(0, p.SetOption("Eval Dir", "my eval"))
		must(0, p.Identify(t.Context(), rules.Standard, "my eval/match"))
		return p
	}
	p := identified()
	write("my eval/match/manifest.json", "{}")
	write("unrelated", "text")
	write("errors", "")
	write("errors.log", "text")
	if err := p.Identify(t.Context(), rules.Standard, "my eval/match"); err != nil || identified().Files != p.Files {
		t.Fatalf("%s became %s: %v", p.Files, identified().Files, err)
	}
	for _, name := range inputs {
		write(name, loggingEngine+" # changed")
		if err := p.Identify(t.Context(), rules.Standard, "my eval/match"); err == nil || !strings.Contains(err.Error(), "have changed") {
			t.Errorf("a change of %s gave %v", name, err)
		}
		p = identified()
	}
}
