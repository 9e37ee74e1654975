// Package selfplay plays games and stores them.
//
// [Run] makes, resumes or extends a dataset of self-play games. Under it, a
// [Job] holds every setting that decides the games of self-play or a match, and
// [Job.Play] plays them on a [Runner]: [Local], or a cluster.
//
// Game i of a job depends on the job and i alone. Every choice is made in
// integers from a generator seeded for that game, and engines forget everything
// between games, so workers, timing and interruptions change nothing. Only
// limits by time and outside engines are exempt.
package selfplay
