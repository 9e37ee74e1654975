package book_test

import (
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

func ExampleBook_Probe() {
	b, err := book.Load("testdata/v1.db")
	if err != nil {
		log.Fatal(err)
	}
	start := rules.Start(b.Rules())
	for _, e := range b.Probe(&start) {
		fmt.Println(e.Move, e.Value, e.Count)
	}
	// Output:
	// 2g2f 35 30
	// 5g5f -12 10
}
