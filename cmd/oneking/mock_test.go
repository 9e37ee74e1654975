package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/rules"
)

func init() { programs["mock-engine"] = mockEngine }

// mockEngine is `mock-engine FAULT`: a USI engine that plays its first legal
// move, apart from the fault. It appends what it is told to mock.log.
func mockEngine() {
	fault := os.Args[1]
	log, _ := os.OpenFile("mock.log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600) // a failure shows as an empty log
	var game *rules.Game
	var r rules.Rules
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		fmt.Fprintln(log, in.Text())
		switch command, rest, _ := strings.Cut(in.Text(), " "); {
		case command == "usi" && fault == "stillborn":
			fmt.Fprintln(os.Stderr, "cannot open eval.bin")
			os.Exit(3)
		case command == "isready" && fault == "no-eval":
			fmt.Print("info string loading\nError: no eval.bin\n")
			os.Exit(4)
		case fault == "mute", command == "isready" && fault == "never-ready-again" && game != nil:
		case command == "usi":
			fmt.Print("id name mock\r\noption name Rules type string default standard\r\noption name Skill Level type spin default 1 min 0 max 9\r\nusiok\r\n")
		case command == "isready":
			fmt.Println("readyok")
		case command == "setoption" && strings.HasPrefix(rest, "name Rules "):
			r, _ = rules.ParseRules(strings.TrimPrefix(rest, "name Rules value "))
		case command == "position":
			game, _ = rules.ParseGame(rest, r)
		case command == "go":
			mockMove(fault, game.Position().LegalMoves()[0])
		case command == "gameover" && fault == "one-game", command == "quit":
			return
		}
	}
}

func mockMove(fault string, move rules.Move) {
	switch fault {
	case "crash":
		os.Exit(7)
	case "slow":
		time.Sleep(60 * time.Millisecond)
		fmt.Println("bestmove", move)
	case "hang":
		time.Sleep(time.Minute)
	case "flood":
		for began := time.Now(); time.Since(began) < time.Minute; {
			fmt.Println("info depth 1")
		}
	case "wait": // until the file "answer" exists
		for _, err := os.Stat("answer"); err != nil; _, err = os.Stat("answer") {
			time.Sleep(5 * time.Millisecond)
		}
		fmt.Println("bestmove resign")
	case "illegal":
		fmt.Println("bestmove 1a9i")
	case "garbage":
		fmt.Println("bestmove")
	case "resign":
		fmt.Println("bestmove resign")
	case "babble":
		fmt.Printf("hello\n\ninfo mood \xff depth 3 score cp 12 wdl 1 2\ninfo string bestmove 1a9i\nbestmove %v ponder 1a9i\n", move)
	default:
		fmt.Println("bestmove", move)
	}
}
