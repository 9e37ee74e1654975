// Package loop improves weights by generations. In each, the best weights play
// themselves, a candidate is fitted to the recent games, and it replaces the
// best if it wins a match against them.
//
// A run's folder holds best.weights and gen-001, gen-002 and so on, each with
// its games in data, its candidate.weights, the games of its match, and
// generation.json, which records its finished stages and its settings.
// Every stage ends by renaming a finished file into place, so a run that is
// interrupted and resumed gives the same result as an uninterrupted one.
//
// A run can be resumed by a version whose engine plays differently. Finished
// stages are kept; an unfinished one is set aside and played again.
package loop
