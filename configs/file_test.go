package configs

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/onekingshogi/oneking/internal/input"
)

var samples = map[string]string{
	"a.yaml": "---\n# mine\nrules: [ko, mutual-draw]\nprobe:\n  rounds: &n 1_500\n  max-gap: .5\n  loud: true\n  sizes:\n    - *n\n    - 2M\n",
	"a.yml":  "rules: ko,mutual-draw\nprobe.rounds: 1.5k\nprobe.max-gap: 0.5\nprobe.loud: on\nprobe.sizes: 1500;2e6\nprobe:\n",
	"a.toml": "# mine\nrules = 'ko,mutual-draw'\n[probe]\nrounds = 1_500 # many\nmax-gap = 0.5\nloud = true\nsizes = [1500,\n # more\n \"2M\"]\n",
	"b.toml": "rules = ['ko', 'mutual-draw']\nprobe = {rounds = 1500, max-gap = 0.5, loud = true, sizes = [1500, 2e6]}\n",
	"a.json": "{\n\t\"rules\": \"ko,mutual-draw\",\n\t\"seed\": null,\n\t\"probe\": {\"rounds\": \"1500\", \"max-gap\": 0.5, \"loud\": true, \"sizes\": [1500, 2e6]}\n}\n",
}

func notepad(text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))) {
		data = binary.LittleEndian.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEverySpellingReadsAlike(t *testing.T) {
	want := mustLoad(t, Sources{Flags: []Flag{
		flagOf("rules", "ko,mutual-draw"), flagOf("probe.rounds", "1500"), flagOf("probe.max-gap", "0.5"),
		flagOf("probe.loud", "true"), flagOf("probe.sizes", "1500", "2000000"),
	}}).Tree()
	shout := strings.NewReplacer("probe", "Probe", "rules", "RULES", "max-gap", "Max_Gap")
	for name, text := range samples {
		for _, variant := range []string{text, "\uFEFF" + text, notepad(text), shout.Replace(text), strings.ReplaceAll(text, " ", "\u00a0")} {
			if got := mustLoad(t, Sources{Config: write(t, strings.ToUpper(name), variant)}).Tree(); !reflect.DeepEqual(got, want) {
				t.Errorf("%s as %q gives %v, want %v", name, variant, got, want)
			}
		}
	}
}

var oneKey = map[string]string{"a.yaml": "probe:\n  %s: %s\n", "a.toml": "[probe]\n%s = %s\n", "a.json": "{\"probe\":\n{%q: %s}}"}

func TestCounts(t *testing.T) {
	for text, want := range map[string]int{
		"1e6": 1e6, "1.5E3": 1500, "1000.0": 1000, `"1000"`: 1000, `"1_000_000"`: 1e6,
		`"10k"`: 1e4, `"2M"`: 2e6, `"2.5 K"`: 2500, `"010"`: 10, `" +12 "`: 12,
	} {
		for name, form := range oneKey {
			if got := probeRounds.get(mustLoad(t, Sources{Config: write(t, name, fmt.Sprintf(form, "rounds", text))})); got != want {
				t.Errorf("%s: %s reads as %d, want %d", name, text, got, want)
			}
		}
	}
}

func TestBadValuesNameFileKeyAndFix(t *testing.T) {
	for _, c := range [][3]string{
		{"rounds", "1.5", "a whole number from 1 to"},
		{"rounds", "-1", "a whole number from 1 to"},
		{"rounds", "1e30", "out of range"},
		{"rounds", "1e999999", "not a number"},
		{"rounds", "1.000", "ambiguous"},
		{"rounds", "1,500", "comma"},
		{"rounds", `"1,500"`, "without a comma"},
		{"rounds", `".nan"`, "write it like"},
		{"rounds", `"0x10"`, "write it like"},
		{"rounds", "true", "write it like"},
		{"rounds", `""`, "has no value"},
		{"rounds", "[1, 2]", "takes one value"},
		{"rounds", "{}", "takes one value"},
		{"sizes", "[[1]]", "only plain values"},
		{"max-gap", "0,5", "comma"},
		{"max-gap", "2", "a number from 0 to 1"},
		{"ronuds", "1", "did you mean probe.rounds?"},
		{"ronuds", "{}", "did you mean probe.rounds?"},
		{"seed", "1", "did you mean seed"},
	} {
		for name, form := range oneKey {
			wantRefusal(t, Sources{Config: write(t, name, fmt.Sprintf(form, c[0], c[1]))}, name+", line 2", c[0], c[2])
		}
	}
}

func TestBadFiles(t *testing.T) {
	for _, c := range [][3]string{
		{"a.yaml", "probe:\n  rounds: .nan", `probe.rounds: ".nan" is not a number`},
		{"a.yaml", "probe:\n  ronuds:", "did you mean probe.rounds?"},
		{"a.json", `{"ronuds": null}`, "did you mean probe.rounds?"},
		{"a.toml", "[porbe]", "did you mean probe?"},
		{"a.yaml", "probe: {rounds: 1,500}", "without commas"},
		{"a.yaml", "probe: 3", "probe is a stage"},
		{"a.yaml", "seed: 1\nSeed: 1", "line 2: seed is given twice, first on line 1"},
		{"a.yaml", "seed: 1\n---\nseed: 2", "line 3: seed is given twice"},
		{"a.yaml", "probe.max_gap: 1\nprobe: {max-gap: 0}", "probe.max-gap is given twice"},
		{"a.json", `{"seed": 1, "seed": 2}`, "seed is given twice"},
		{"a.toml", "seed = 1\nseed = 2", "seed is given twice"},
		{"a.yaml", "probe:\n\trounds: 1", "indent with spaces"},
		{"a.yaml", "seed:1", "a space after the colon"},
		{"a.yaml", "probe:\n  rounds:50\n  loud: true", "a space after the colon"},
		{"a.yaml", "probe:\n  loud: true\n  rounds = 50\n", "write `key: value`"},
		{"a.yaml", "s\x00e\x00", "save it as UTF-8"},
		{"a.yaml", "seed: 1\nrules：ko", "a space after the colon"},
		{"a.yaml", "selfplay:\n  out: \"\\temp\"", "line 2: selfplay.out: the path"},
		{"a.json", `{"weights": "D:\run"}`, "write / for each backslash"},
		{"a.toml", `weights = "D:\games"`, "write / for each backslash"},
		{"a.json", "{\n\"weights\": \"\x90\"}", "line 2: this text is not UTF-8"},
		{"a.toml", "a = " + strings.Repeat("[", 1e6), "nested so deeply"},
		{"a.toml", "a = " + strings.Repeat("{a=", 3e5), "nested so deeply"},
		{"a.yaml", "a: " + strings.Repeat("[", 1e6), "depth"},
		{"a.json", strings.Repeat("[", 1e6), "depth"},
		{"a.yaml", "probe: &a {probe: *a}", "unknown key"},
		{"a.json", "[]", "no object"},
		{"a.json", "{\"seed\": 1}\n{}", "line 2"},
		{"a.toml", "\nseed =", "line 2"},
		{"a.yaml", "preset: nothing", "is not one of"},
		{"a.yaml.txt", "seed: 1", "end the name with .yaml"},
		{"a.yaml", strings.Repeat("#", maxFileSize+1), "larger than the limit"},
	} {
		wantRefusal(t, Sources{Config: write(t, c[0], c[1])}, c[0], c[2])
	}
	wantRefusal(t, Sources{Config: "nothing"}, "the presets are")
	wantRefusal(t, Sources{Config: "nothing.toml"}, "cannot read nothing.toml")
}

func TestEmptyFileWarns(t *testing.T) {
	for name := range oneKey {
		if w := mustLoad(t, Sources{Config: write(t, name, "\n")}).Warnings(); len(w) != 1 || !strings.HasSuffix(w[0], name+" holds no settings") {
			t.Errorf("%s: warnings are %q", name, w)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, text := range samples {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, walk := range []walker{walkYAML, walkTOML, walkJSON} {
			if _, err := parseFile("f", fromFile, walk, input.Text(data)); err != nil && !strings.HasPrefix(err.Error(), "f, ") {
				t.Errorf("the error does not name the file: %v", err)
			}
		}
	})
}
