package selfplay

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
)

// maxBaseTime is the most time that a clock may start with.
const maxBaseTime = 24 * time.Hour

// TimeControl is a Fischer clock. It starts each game with Base, and gains
// Increment before each move. The zero value is no clock.
type TimeControl struct {
	Base      time.Duration `json:"base"`
	Increment time.Duration `json:"increment"`
}

// ParseTimeControl reads BASE+INC, or BASE alone. Each is in seconds, as in
// 10+0.1, unless it is MINUTES:SECONDS or has a unit, as in 1m+500ms.
func ParseTimeControl(text string) (TimeControl, error) {
	base, increment, found := strings.Cut(strings.ToLower(strings.Join(strings.Fields(input.Normalize(text)), "")), "+")
	if !found {
		increment = "0"
	}
	var tc TimeControl
	var errBase, errIncrement error
	tc.Base, errBase = parseSeconds(base)
	tc.Increment, errIncrement = parseSeconds(increment)
	if errBase != nil || errIncrement != nil {
		return tc, input.Errorf("%s is not a time control: write BASE+INC in seconds, like 10+0.1", input.Quote(text))
	}
	return tc, tc.validate()
}

var minutesAndSeconds = regexp.MustCompile(`^(\d+):([0-5]\d)$`)

func parseSeconds(text string) (time.Duration, error) {
	if text = minutesAndSeconds.ReplaceAllString(text, "${1}m${2}"); strings.TrimRight(text, "0123456789.") != text {
		text += "s"
	}
	return time.ParseDuration(text)
}

// String returns the text that ParseTimeControl reads.
func (tc TimeControl) String() string {
	seconds := func(d time.Duration) string {
		return strconv.FormatFloat(float64(d)/float64(time.Second), 'f', -1, 64)
	}
	return fmt.Sprintf("%s+%s", seconds(tc.Base), seconds(tc.Increment))
}

func (tc TimeControl) validate() error {
	if tc.Base < 0 || tc.Increment < 0 || tc.Base > maxBaseTime || tc.Increment > MaxMoveTime || tc.Base+tc.Increment < time.Millisecond {
		return input.Errorf("the time control %v is out of range: give at least a millisecond in all, a base of up to a day and an increment of up to an hour", tc)
	}
	return nil
}

func (tc TimeControl) isSet() bool { return tc != TimeControl{} }
