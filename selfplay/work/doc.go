// Package work runs deterministic, numbered tasks on this machine's cores or on
// a cluster.
//
// A [Kind] of job is a struct of settings, such as rules and weights, and a
// function that turns a task's input into its output. The output must depend on
// the settings and the input alone, so that any worker may do any task, and do it
// again after a fault. [NewKind] makes one, and [Kind.Run] runs it.
//
// A [Host] says where, by its [Runner]: [Local] on this machine, and cluster.Coordinator on
// many. Only runners need [Job], [Task] and [Decode], which are a job as bytes.
package work
