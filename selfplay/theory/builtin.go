package theory

import (
	"embed"
	"os"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
)

// These words stand for a built-in theory where a folder could be named.
const (
	BuiltinName = "theory"
	// EarlierName is the theory that releases had built in. Their games and studies follow it.
	EarlierName = "theory-nnue2"
)

// EarlierHash is the Hash of the theory that EarlierName stands for.
const EarlierHash = "82d2cae7b07379c60d03afb1ac8a1a595f41ec6440a65121e02245958617fa12"

// They are apart, so that a program which needs only one does not carry both.
var (
	//go:embed shipped
	shippedFiles embed.FS
	//go:embed earlier
	earlierFiles embed.FS

	shipped, earlier embedded
)

// embedded is a theory in the binary, which is read once.
type embedded struct {
	once   sync.Once
	theory *Theory
	err    error
}

func (e *embedded) open(name string, files embed.FS, dir string) (*Theory, error) {
	e.once.Do(func() {
		s := &stored{name: name, read: func(file string) ([]byte, error) { return files.ReadFile(dir + "/" + file) }}
		text, err := s.read(manifestName)
		if err == nil {
			s.manifest, err = decodeManifest(text)
		}
		if err == nil {
			err = s.load()
		}
		if e.theory, e.err = s.sound, err; s.damage != nil {
			e.theory, e.err = nil, s.damageError()
		}
	})
	return e.theory, e.err
}

// Builtin returns the theory of the standard rules that is shipped in the binary.
func Builtin() (*Theory, error) { return shipped.open("built-in", shippedFiles, "shipped") }

// BuiltinWithHash returns the built-in theory, today's or the earlier one, that has a Hash. It is nil if neither has.
func BuiltinWithHash(hash string) (*Theory, error) {
	if hash == EarlierHash {
		return earlier.open(EarlierName, earlierFiles, "earlier")
	}
	t, err := Builtin()
	if err != nil || t.Hash() != hash {
		return nil, err
	}
	return t, nil
}

// IsBuiltin reports whether a name is BuiltinName or EarlierName, and no file or folder has it.
func IsBuiltin(name string) bool {
	if !strings.EqualFold(name, BuiltinName) && !strings.EqualFold(name, EarlierName) {
		return false
	}
	_, err := os.Stat(name)
	return err != nil
}

// Load opens the theory that a user named: a built-in one if the name is empty or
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
	switch {
	case name != "" && !IsBuiltin(name):
		return open(name)
	case strings.EqualFold(name, EarlierName):
		t, err = BuiltinWithHash(EarlierHash)
	default:
		t, err = Builtin()
	}
	return t, "", err
}
