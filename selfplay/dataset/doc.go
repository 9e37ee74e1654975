// Package dataset keeps games on disk, as Arrow tables that other tools read
// without this code. docs/data-format.md describes the files.
//
// A dataset is a folder of shards, each a fixed range of games, and a manifest
// with the [Spec] that decided them and the SHA-256 of every file. No file is
// parsed before its hash has been checked.
//
// To read, call [Open]. To write, call [Create], ask [Writer.Plan] which games
// are wanted, [Writer.Put] them, and [Writer.Close]. A writer may be killed at
// any moment, and readers need not wait for it.
//
// [Import] and [Dataset.Export] read and write games as text. Package plaintable has the
// Arrow tables that stand alone.
package dataset
