// Package atlas surveys the openings of a theory by playing good games from each.
//
// [Run] chooses the openings: every first move, and the main replies and branches of the
// playable ones. It plays them all as one self-play dataset, which resumes and runs on a
// cluster as any other does. The result sets each opening's games beside the theory's
// value, and lists each side's traps. Package report presents it.
package atlas
