package cluster_test

import (
	"context"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/cluster"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func Example() {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	access := cluster.Access{Token: rand.Text()}
	coordinator, err := cluster.Start(ctx, cluster.Options{Listen: "127.0.0.1:0", Access: access})
	if err != nil {
		log.Fatal(err)
	}
	defer coordinator.Close()

	// This would run on another machine.
	invitation, _ := coordinator.Invitation()
	access.URL = invitation.URL
	go func() { _ = cluster.Work(ctx, cluster.WorkerOptions{Access: access}) }()

	player := selfplay.Player{Limits: selfplay.Limits{Nodes: 50}}
	result, err := match.Run(ctx, match.Options{A: player, B: player, Pairs: 2, Host: work.Host{Runner: coordinator}})
	fmt.Println(result.Games, err)
	// Output: 4 <nil>
}
