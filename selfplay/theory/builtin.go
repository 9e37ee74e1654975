package theory

import (
	"embed"
	"os"
	"strings"
	"sync"
)

// BuiltinName is the word that stands for the built-in theory where a folder could be named.
const BuiltinName = "theory"

//go:embed shipped
var shipped embed.FS

var builtin = sync.OnceValues(func() (*Theory, error) {
	t, _, err := load("built-in", func(file string) ([]byte, error) { return shipped.ReadFile("shipped/" + file) })
	return t, err
})

// Builtin returns the theory of the standard rules that is shipped in the binary.
func Builtin() (*Theory, error) { return builtin() }

// IsBuiltin reports whether a name is BuiltinName, and no file or folder has it.
func IsBuiltin(name string) bool {
	if !strings.EqualFold(name, BuiltinName) {
		return false
	}
	_, err := os.Stat(name)
	return err != nil
}

// Load opens the theory that a user named: the built-in one if the name is empty
// or IsBuiltin, and otherwise that folder.
func Load(name string) (*Theory, error) {
	if name == "" || IsBuiltin(name) {
		return Builtin()
	}
	return Open(name)
}
