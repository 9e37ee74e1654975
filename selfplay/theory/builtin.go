package theory

import (
	"embed"
	"os"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
)

// BuiltinName is the word that stands for the built-in theory where a folder could be named.
const BuiltinName = "theory"

//go:embed shipped
var shipped embed.FS

var builtin = sync.OnceValues(func() (*Theory, error) {
	s := &stored{name: "built-in", read: func(file string) ([]byte, error) { return shipped.ReadFile("shipped/" + file) }}
	text, err := s.read(manifestName)
	if err == nil {
		s.manifest, err = decodeManifest(text)
	}
	if err == nil {
		err = s.load()
	}
	if s.damage != nil {
		return nil, s.damageError()
	}
	return s.sound, err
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

// Load opens the theory that a user named: the built-in one if the name is empty or
// IsBuiltin, and otherwise that folder, which may be growing. It refuses a damaged theory.
func Load(name string) (*Theory, error) {
	t, warning, err := LoadSound(name)
	if warning != "" {
		return nil, input.Errorf("%s", warning)
	}
	return t, err
}

// LoadSound is like Load, but returns the sound part of a damaged theory, with a warning
// for the user. That part lacks the damaged searches, and the positions reached only through them.
func LoadSound(name string) (t *Theory, warning string, err error) {
	if name == "" || IsBuiltin(name) {
		t, err = Builtin()
		return t, "", err
	}
	return open(name)
}
