package cluster

import (
	"encoding/json"
	"regexp"
	"strings"
	"time"
	"unicode"
)

// protocol changes whenever builds would misunderstand each other. The subjects
// and JSON names of announcement and presence must stay, so that builds with
// different protocols can still refuse each other with a message.
const protocol = 3

// The limits of Options.Heartbeat, and its default.
const (
	minHeartbeat     = 50 * time.Millisecond
	maxHeartbeat     = time.Minute
	DefaultHeartbeat = 2 * time.Second
)

const (
	// missedBeats is how many heartbeats a worker may miss before it counts as gone.
	missedBeats = 5
	// maxTries bounds the failures of one task, and the failures in a row of a job's queue.
	maxTries = 5
	// maxDeliveries bounds how often a task goes out unanswered. It is above
	// maxTries, since workers that merely come and go count against it.
	maxDeliveries = 10
	// requestTimeout bounds a request to the server, and transferTimeout an upload or download.
	requestTimeout  = 10 * time.Second
	transferTimeout = 5 * time.Minute
	// maxObject bounds a job's file, of which a book is the largest, and a task's input and result.
	maxObject = 256 << 20
)

const (
	// announceSubject carries every coordinator's announcements.
	announceSubject = "oneking.call"
	// helloSubject is where a new worker asks for them ahead of the next heartbeat.
	helloSubject = "oneking.hello"
)

// The names of objects in a job's store. Its files go by their hashes.
const (
	jobObject    = "job"
	inputPrefix  = "input-"
	resultPrefix = "result-"
)

// jobID names the streams and subjects of one session.
type jobID string

const streamPrefix, bucketPrefix = "ONEKING_", "oneking_"

var validID = regexp.MustCompile(`^[A-Z2-7]{12}-\d{1,18}$`)

func (id jobID) stream() string              { return streamPrefix + string(id) }
func (id jobID) bucket() string              { return bucketPrefix + string(id) }
func (id jobID) subject(topic string) string { return "oneking." + string(id) + "." + topic }

// The last words of a job's subjects. The first two are in its stream, each with a consumer of the same name.
const (
	tasksTopic    = "tasks"    // a taskMessage
	resultsTopic  = "results"  // a resultMessage
	presenceTopic = "presence" // a presence, as a request; the coordinator answers while the session lasts
)

// announcement offers a job to the workers, once a heartbeat.
type announcement struct {
	Protocol  int           `json:"protocol"`
	ID        jobID         `json:"id"`
	Kind      string        `json:"kind,omitempty"`
	Heartbeat time.Duration `json:"heartbeat"`
	// Dismissed gives the workers that must leave the job, with the reasons.
	Dismissed map[string]string `json:"dismissed,omitempty"`
	Over      bool              `json:"over,omitempty"`
}

// presence is a worker's report to a job's coordinator, once a heartbeat.
type presence struct {
	Worker string  `json:"worker"`
	Cores  int     `json:"cores"`
	Rate   float64 `json:"rate"`
	// Refusal says why the worker's build cannot do the job.
	Refusal string `json:"refusal,omitempty"`
	// QueueError says why the worker cannot use the job's queue or store. It will try again.
	QueueError string `json:"queue_error,omitempty"`
	Leaving    bool   `json:"leaving,omitempty"`
}

// payload is bytes in a message: the bytes themselves if they are few, or else
// the name of an object in the job's store.
type payload struct {
	Data   []byte `json:"data,omitempty"`
	Object string `json:"object,omitempty"`
}

// taskMessage is a work.Task.
type taskMessage struct {
	// ID is unique within the job, as Number need not be.
	ID     int     `json:"id"`
	Number int     `json:"number"`
	Games  int     `json:"games,omitempty"`
	Input  payload `json:"input,omitzero"`
}

// resultMessage answers a taskMessage, with either Output or Failure.
type resultMessage struct {
	ID     int    `json:"id"`
	Worker string `json:"worker"`
	// Deliveries is how often the server has handed the task out.
	Deliveries int     `json:"deliveries"`
	Output     payload `json:"output,omitzero"`
	Failure    string  `json:"failure,omitempty"`
}

func encode(message any) []byte {
	data, _ := json.Marshal(message) // messages hold only text, bytes and finite numbers
	return data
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
