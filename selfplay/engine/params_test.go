package engine

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestEveryParameterChangesTheSearch(t *testing.T) {
	middle := game(t, 0, "8l/3ssg1b1/3gppnpp/1rpp5/1n2KPG2/2SP5/+lpPGP1NPP/7R1/1NB1S3L b 2Pl3p 1")
	checks := game(t, 0, "startpos moves 7g7f 5e6d")
	search := func(params Params) int64 {
		e, err := New(Options{Weights: weights(t, "linear"), HashKB: 256, Params: params})
		if err != nil {
			t.Fatal(err)
		}
		return e.Search(t.Context(), middle, Limits{Depth: 7}).Nodes<<32 + e.Search(t.Context(), checks, Limits{Depth: 9}).Nodes
	}
	// By default, extensions stop further from the root than this search goes.
	var start Params
	if start.Set("extension_base", 2) != nil || start.Set("extension_growth", 1) != nil {
		t.Fatal("cannot shorten the extensions")
	}
	base, names := search(start), map[string]bool{}
	for _, q := range Parameters() {
		if names[q.Name] || q.Default < q.Min || q.Default > q.Max || q.Step < 1 {
			t.Errorf("%+v is listed twice or inconsistent", q)
		}
		names[q.Name] = true
		low, high := start, start
		if low.Set(q.Name, q.Min) != nil || high.Set(q.Name, q.Max) != nil {
			t.Fatalf("%s refuses the ends of its range", q.Name)
		}
		if a, b := search(low), search(high); a == base && b == base {
			t.Errorf("%s changes nothing", q.Name)
		}
	}
}

func TestParamsAsJSON(t *testing.T) {
	var p Params
	if err := json.Unmarshal(fmt.Appendf(nil, `{"lmr_pv": 7, "check_bonus": -2000, "lmr_base": %d}`, p.Get("lmr_base")), &p); err != nil {
		t.Fatal(err)
	}
	text, _ := json.Marshal(p)
	if string(text) != `{"check_bonus":-2000,"lmr_pv":7}` || p.String() != "check_bonus=-2000,lmr_pv=7" {
		t.Errorf("%s and %s, want the two values that are not defaults", text, p)
	}
	for text, want := range map[string]string{
		`{"lmr_pb": 7}`:   `no parameter "lmr_pb"`,
		`{"lmr_pv": 769}`: "lmr_pv is 769: give 0 to 768",
	} {
		if err := json.Unmarshal([]byte(text), &p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", text, err, want)
		}
	}
}
