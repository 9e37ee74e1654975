package server

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/selfplay/engine"
)

// goteMates has a mate in one for Gote.
const goteMates = "9/8P/9/9/9/1n7/p8/2g6/K8 w - 1"

func TestAnalysisIsSentesAndEndsInTime(t *testing.T) {
	s := start(t, Options{SearchTime: 30 * time.Millisecond})
	last := ask[searchInfo](t, s, "analyse", analyseRequest{positionRequest{Position: goteMates}, 2})
	if len(last.Lines) != 2 || last.Lines[0].Score != 1-engine.Mate || last.Lines[0].Frames[0].Termination != "checkmate" {
		t.Errorf("Gote's mate in one is %+v", last)
	}
	if last := ask[searchInfo](t, s, "analyse", analyseRequest{positionRequest{Position: "startpos"}, 1}); !last.Done || last.Depth >= engine.MaxDepth {
		t.Errorf("the search from the start ends with %+v", last)
	}
	if over := ask[searchInfo](t, s, "analyse", analyseRequest{positionRequest{Position: goteMates + " moves 9g9h"}, 1}); !over.Done || len(over.Lines) > 0 {
		t.Errorf("a game that is over gives %+v", over)
	}
}

func TestReplies(t *testing.T) {
	s := start(t, Options{SearchTime: 30 * time.Millisecond})
	// The time limit holds however many nodes are asked for.
	for position, want := range map[string]string{goteMates: "gote", "startpos": ""} {
		if f := ask[replyResponse](t, s, "reply", replyRequest{positionRequest{Position: position}, 1e18, 0}).Frame; f.Result != want || f.Move == "" {
			t.Errorf("the reply in %s is %+v", position, f)
		}
	}
}

// The other side always plays the same move in the same position, as one who has a winning line would.
func TestTheEngineVariesItsOpening(t *testing.T) {
	s := start(t, Options{Weights: weights(t, "best")})
	for _, nodes := range []int64{30, 200, 5000} {
		for side, first := range map[string]string{"Sente": "startpos moves", "Gote": "startpos moves 2g2f"} {
			seen := map[string]bool{}
			for range 8 {
				at, variety := positionRequest{Position: first}, 0
				for range 5 {
					reply := ask[replyResponse](t, s, "reply", replyRequest{at, nodes, variety})
					at.Position, variety = at.Position+" "+reply.Frame.Move, reply.Variety
					at.Position += " " + ask[replyResponse](t, s, "reply", replyRequest{at, 200, enoughVariety}).Frame.Move
				}
				seen[at.Position] = true
			}
			if len(seen) < 4 {
				t.Errorf("as %s at %d nodes, 8 games have only these openings: %v", side, nodes, seen)
			}
		}
	}
}

func TestSearchesAreBoundedAndStopWithTheirPage(t *testing.T) {
	s := start(t, Options{Searches: 1, SearchTime: time.Hour})
	s.engines.wait = 20 * time.Millisecond
	page, leave := context.WithCancel(t.Context())
	_, stream := open(page, t, s, "analyse", `{"position": "startpos", "lines": 1}`)
	defer func() { _ = stream.Close() }()
	var first searchInfo
	if line, err := bufio.NewReader(stream).ReadBytes('\n'); err != nil || json.Unmarshal(line, &first) != nil || first.Done {
		t.Fatalf("the first line is %s, %v; want it while the search goes on", line, err)
	}
	if status, text := post(t, s, "reply", `{"position": "startpos", "nodes": 1}`); status != http.StatusServiceUnavailable {
		t.Errorf("a second search gets status %d: %s", status, text)
	}
	leave()
	awaitSearches(t, s, 0)
}

func awaitSearches(t testing.TB, s *Server, n int) {
	t.Helper()
	for began := time.Now(); len(s.engines.slots) != n; time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("%d searches run, want %d", len(s.engines.slots), n)
		}
	}
}
