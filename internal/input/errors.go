package input

import (
	"errors"
	"fmt"
)

type badInput struct{ error }

func (e badInput) Unwrap() error { return e.error }

// Errorf is fmt.Errorf for a fault in what the user supplied.
func Errorf(format string, args ...any) error {
	return badInput{fmt.Errorf(format, args...)}
}

// IsBad reports whether err, or an error that it wraps, came from Errorf.
func IsBad(err error) bool {
	return errors.As(err, new(badInput))
}

// Quote quotes text for an error message, cutting it short if it is long.
func Quote(text string) string {
	const most = 60
	if len(text) > 4*most || len([]rune(text)) > most {
		return fmt.Sprintf("%.*q...", most, text)
	}
	return fmt.Sprintf("%q", text)
}
