// Command fit makes the engine's move policy from nothing. Each generation takes samples
// from searches with the last one's network, and fits a new network to them.
//
//	go run ./selfplay/engine/internal/policy/fit selfplay/engine/internal/policy/shipped.bin
package main

import (
	"context"
	"encoding/binary"
	"io"
	"log"
	"os"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

// gamesByGeneration starts small, since a search with a poor policy is slow.
var gamesByGeneration = []int{12, 100, 7000}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("name the file to write")
	}
	err := store.WriteStream(os.Args[1], func(file io.Writer) error {
		weights := new(policy.Weights)
		for generation, games := range gamesByGeneration {
			samples, err := collect(context.Background(), policy.NewNetwork(weights), uint64(generation), games)
			if err != nil {
				return err
			}
			learnt := len(samples) * 19 / 20
			weights = train(samples[:learnt])
			log.Printf("generation %d: %d nodes, held-out loss %.4f", generation+1, len(samples), loss(policy.NewNetwork(weights), samples[learnt:]))
		}
		return binary.Write(file, binary.LittleEndian, weights)
	})
	if err != nil {
		log.Fatal(err)
	}
}
