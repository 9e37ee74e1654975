// Package store puts files on disk so that a crash, a full disk or a second
// writer harms nothing: a file appears whole or not at all, a folder has one
// writer at a time, and output never lands among somebody else's files.
package store
