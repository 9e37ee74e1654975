package cluster

import (
	"regexp"
	"strings"
	"time"
	"unicode"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// protocol changes whenever builds would misunderstand each other. The
// subjects and fields of call and presence must stay, so that they can say so.
const protocol = 1

// The limits of Options.Heartbeat, and its default.
const (
	MinHeartbeat     = 50 * time.Millisecond
	MaxHeartbeat     = time.Minute
	DefaultHeartbeat = 2 * time.Second
)

const (
	// missedBeats is the silence after which a worker counts as gone.
	missedBeats = 5
	// maxTries bounds the failures of one batch, and of a job's queue in a row.
	maxTries = 5
	// maxDeliveries bounds how often a batch goes out unanswered. It is higher,
	// since workers that merely come and go count against it.
	maxDeliveries = 10
	// requestTimeout bounds a question to the server, and transferTimeout a file's journey.
	requestTimeout  = 20 * time.Second
	transferTimeout = 5 * time.Minute
)

const (
	// callSubject carries every coordinator's calls.
	callSubject = "oneking.call"
	// helloSubject is where a worker asks for them ahead of the next heartbeat.
	helloSubject = "oneking.hello"
	// jobObject names the job's text in its store. Its files go by their hashes.
	jobObject = "job"
)

// jobID names all that one attempt at a job has on the server.
type jobID string

const streamPrefix, bucketPrefix = "ONEKING_", "oneking_"

var validID = regexp.MustCompile(`^[A-Z2-7]{12}-\d{1,18}$`)

func (id jobID) stream() string             { return streamPrefix + string(id) }
func (id jobID) bucket() string             { return bucketPrefix + string(id) }
func (id jobID) subject(kind string) string { return "oneking." + string(id) + "." + kind }

// A job's subjects. The first two are in its stream, each with a consumer of the same name.
const (
	batchesKind  = "batches"  // a dataset.Range
	resultsKind  = "results"  // a result
	presenceKind = "presence" // a presence, as a request; a job lives while someone answers
)

// call announces a job, once a heartbeat.
type call struct {
	Protocol  int           `json:"protocol"`
	ID        jobID         `json:"id"`
	Heartbeat time.Duration `json:"heartbeat"`
	// Dismissed gives the workers who are no longer wanted, with the reasons.
	Dismissed map[string]string `json:"dismissed,omitempty"`
	Over      bool              `json:"over,omitempty"`
}

// presence is a worker's word to a job's coordinator, once a heartbeat.
type presence struct {
	Worker string  `json:"worker"`
	Cores  int     `json:"cores"`
	Rate   float64 `json:"rate"`
	// Refusal says why the worker cannot play the job.
	Refusal string `json:"refusal,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

// result ends a batch, with either Object or Failure.
type result struct {
	dataset.Range
	Worker string `json:"worker"`
	// Deliveries is how often the server has handed the batch out.
	Deliveries int    `json:"deliveries"`
	Object     string `json:"object,omitempty"`
	Nodes      int64  `json:"nodes,omitempty"`
	Failure    string `json:"failure,omitempty"`
}

// printable makes text from another machine safe for a terminal, and short.
func printable(text string) string {
	const longest = 400
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return ' '
	}, text))
	return string(runes[:min(len(runes), longest)])
}
