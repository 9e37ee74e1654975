// Package work runs deterministic, numbered tasks on this machine's cores or on
// a cluster.
//
// A [Job] holds what its tasks share, such as rules and weights. A [Task] adds
// a number and its own input, and its result is bytes. The result must depend
// on the job and the task alone, so that any worker may do any task, and do it
// again after a fault.
//
// A [Runner] does the tasks: [Local] on this machine, and cluster.Coordinator
// on many. [Rounds] drives a runner when each round of tasks is chosen from the
// results of the last.
//
// To add a kind of job, implement Job and [Register] its decoder. [Files],
// [Weights] and [Unmarshal] do the common parts of encoding and decoding.
package work
