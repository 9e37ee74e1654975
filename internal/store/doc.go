// Package store puts files on disk so that nobody's work is lost.
//
// A file appears whole or not at all, and a folder has one writer at a time. A command
// never destroys what it did not write, or what someone has edited since: [Claim] checks
// that for a folder and [File.Check] for one file, before the work begins.
//
// Work that can be resumed keeps its state in a [Format], which has a version, a checksum
// and a spare copy. [Differences] names the settings in which a resumed command departs
// from the stored one.
package store
