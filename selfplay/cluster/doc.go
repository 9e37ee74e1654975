// Package cluster runs jobs on many machines, through NATS JetStream.
//
// [Start] gives a [Coordinator], with an embedded server or the user's own. It
// is a work.Runner, for games and every other kind of work. [Work] makes a machine
// work for every coordinator on a server. The results are those that one machine would give.
//
// For each job the coordinator creates a work queue and an object store, and
// announces them. Workers take a task from the queue for each free core, hold it
// with heartbeats, and send back its result. The server hands a silent worker's
// task to another.
//
// The server holds nothing that cannot be rebuilt. The coordinator alone knows
// which tasks are pending, and after any trouble with the server it creates a
// new queue of them.
package cluster
