// Package loop improves weights by generations. In each, the best weights play
// themselves, a candidate is fitted to the recent games, and it replaces the
// best if it wins a match against them.
//
// A run's folder holds best.weights and gen-001, gen-002 and so on, each with
// its games in data, its candidate.weights, the games of its match, and
// generation.json, which says how far it has come and under which settings.
// Every stage hands over by renaming a finished file, so a run that is stopped
// in any way goes on to the result of one that was not.
package loop
