package server_test

import (
	"context"
	"fmt"
	"log"
	"net/http"

	"github.com/onekingshogi/oneking/analysis/web/server"
)

func Example() {
	ctx, stop := context.WithCancel(context.Background())
	board, err := server.Listen(ctx, server.Options{})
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
