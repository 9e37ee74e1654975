package server_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/onekingshogi/oneking/analysis/web/server"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func Example() {
	ctx, stop := context.WithCancel(context.Background())
	weights, err := eval.Load("best")
	if err != nil {
		log.Fatal(err)
	}
	builtin, err := theory.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	board, err := server.Listen(ctx, server.Options{
		Address: "127.0.0.1:0", Weights: weights, Theory: builtin, Searches: 1, HashMB: 16, SearchTime: time.Second,
	})
	if err != nil {
		log.Fatal(err)
	}
	go func() {
		defer stop()
		if page, err := http.Get(board.URL()); err == nil {
			fmt.Println(page.Status, page.Body.Close())
		}
	}()
	fmt.Println(board.Serve(ctx))
	// Output:
	// 200 OK <nil>
	// context canceled
}
