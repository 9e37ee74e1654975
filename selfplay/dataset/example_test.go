package dataset_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "games")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	list := strings.NewReader("startpos moves 2g2f 8c8d 1-0\n1. 1g1f 1/2-1/2\n")
	if _, err := dataset.Import(ctx, list, dataset.ImportOptions{Name: "my games", Out: dir}); err != nil {
		log.Fatal(err)
	}
	d, err := dataset.Open(dir)
	if err != nil {
		log.Fatal(err)
	}
	err = d.Each(ctx, func(g *dataset.Game) error {
		fmt.Println(g.Index, g.Moves, g.Result, g.Termination)
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 0 [2g2f 8c8d] sente resignation
	// 1 [1g1f] draw agreed
}
