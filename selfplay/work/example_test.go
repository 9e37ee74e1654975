package work_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	"github.com/onekingshogi/oneking/selfplay/work"
)

// multiply is a kind of job. A task's input is a number, and its result a multiple of that.
type multiply struct {
	Factor int `json:"factor"`
}

func init() {
	work.Register("multiply", func(text []byte, _ work.Fetch) (work.Job, error) {
		var job multiply
		err := work.Unmarshal(text, &job)
		return job, err
	})
}

func (multiply) Kind() string { return "multiply" }

func (m multiply) Encode() ([]byte, work.Files, error) {
	text, err := json.Marshal(m)
	return text, nil, err
}

func (m multiply) NewWorker() (work.Worker, error) {
	return func(_ context.Context, task work.Task) ([]byte, error) {
		n, err := strconv.Atoi(string(task.Input))
		return []byte(strconv.Itoa(n * m.Factor)), err
	}, nil
}

// Each round's inputs are the last round's results.
func ExampleRounds() {
	values, rounds := [][]byte{[]byte("1"), []byte("2"), []byte("3")}, 0
	next := func() (tasks []work.Task, _ error) {
		if rounds++; rounds > 4 {
			return nil, nil
		}
		for i, value := range values {
			tasks = append(tasks, work.Task{Number: i, Input: value})
		}
		return tasks, nil
	}
	err := work.Rounds(context.Background(), work.Local{}, multiply{Factor: 10}, next, func(task work.Task, result []byte) error {
		values[task.Number] = result
		return nil
	})
	fmt.Printf("%s %v\n", values, err)
	// Output: [10000 20000 30000] <nil>
}
