// Package cluster runs jobs on many machines, through NATS JetStream.
//
// [Start] gives a [Coordinator], with an embedded server or the user's own. It
// is a selfplay.Runner for games, and a work.Runner for tasks of any registered
// kind. [Work] makes a machine work for every coordinator on a server. The
// results are those that one machine would give.
//
// For each job the coordinator creates a work queue and an object store, and
// announces them. Workers take batches from the queue, hold them with
// heartbeats, and send back results. The server hands a silent worker's batch to
// another. A batch is a range of games (games.go) or one task (tasks.go); all
// other code treats the two alike.
//
// The server holds nothing that cannot be rebuilt. The coordinator alone knows
// which batches are pending, and after any trouble with the server it creates a
// new queue of them.
package cluster
