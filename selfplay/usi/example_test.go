package usi_test

import (
	"context"
	"log"
	"os"
	"strings"

	"github.com/onekingshogi/oneking/selfplay/usi"
)

func ExampleServe() {
	commands := "isready\nposition sfen 8K/9/8P/p8/9/9/9/9/9 b G 1 moves G*1b\ngo nodes 1000\n"
	if err := usi.Serve(context.Background(), strings.NewReader(commands), os.Stdout, usi.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// readyok
	// info string the game is over: sente, checkmate
	// bestmove resign
}
