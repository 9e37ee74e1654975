package usi

import (
	"context"
	"errors"
	"os"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// TestMain lets the test binary stand in for an outside engine. Engines that
// misbehave are tested through the match command, in cmd/oneking.
func TestMain(m *testing.M) {
	if len(os.Args) == 2 && os.Args[1] == "serve" {
		_ = Serve(context.Background(), os.Stdin, os.Stdout, testOptions)
		return
	}
	m.Run()
}

func TestClientSurvivesItsEngine(t *testing.T) {
	c, err := Start(t.Context(), ClientOptions{Command: `"` + os.Args[0] + `" serve`})
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	game := rules.NewGame(rules.Start(rules.Standard))

	c.process.kill()
	_, err = c.Go(t.Context(), game, engine.Limits{Depth: 2})
	if forfeit, ok := errors.AsType[*Forfeit](err); !ok || forfeit.Termination != rules.Crash {
		t.Errorf("a killed engine gave %v", err)
	}

	if err := c.NewGame(t.Context()); err != nil {
		t.Fatal(err)
	}
	reply, err := c.Go(t.Context(), game, engine.Limits{Depth: 2})
	if err != nil || !game.Position().IsLegal(reply.Move) || !reply.HasScore || reply.Depth != 2 {
		t.Errorf("the restarted engine gave %+v, %v", reply, err)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if _, err := c.Go(ctx, game, engine.Limits{Depth: 60}); !errors.Is(err, context.Canceled) {
		t.Errorf("an interruption gave %v", err)
	}
}
