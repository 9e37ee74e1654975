// Package cluster plays a job's games on many machines, through NATS JetStream.
//
// [Start] gives a [Coordinator], which is a selfplay.Runner, with an embedded
// server or the user's own. [Work] makes a machine play for every coordinator
// on a server. The games are those that one machine would play.
//
// For each job the coordinator makes a work queue and an object store, and
// announces them. Workers take batches of games from the queue, hold them with
// heartbeats, and put the finished shards in the store. The server hands a
// silent worker's batch to another.
//
// Nothing on the server is precious. The coordinator alone knows which batches
// are owed, and after any trouble with the server it makes a new queue of them.
package cluster
