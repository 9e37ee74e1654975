// Package usi speaks the Universal Shogi Interface from both ends.
//
// [Serve] makes the engine answer a host's commands. [Start] runs somebody
// else's engine as a child process, and returns a [Client] that asks it for
// moves and reports how it failed, if it does.
package usi
