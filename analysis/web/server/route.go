package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
)

const (
	// maxRequest is twice what the longest game needs.
	maxRequest = 128 << 10
	// maxRecordRequest is for the routes that take a whole record.
	maxRecordRequest = 4 << 20
	// timeout is for reading a request, and for writing a line of the answer.
	timeout = 30 * time.Second
)

// route makes a handler of a function from a JSON request, of up to limit bytes, to one
// line of JSON. An error reaches the page as plain text.
func route[Request, Answer any](limit int64, handle func(Request) (Answer, error)) http.Handler {
	return stream(limit, func(_ context.Context, request Request, send func(any)) error {
		answer, err := handle(request)
		if err == nil {
			send(answer)
		}
		return err
	})
}

// stream is route for a search. Each call of send reaches the page at once as a line, and
// the context ends when the page goes. An error must come before the first send.
func stream[Request any](limit int64, handle func(ctx context.Context, request Request, send func(any)) error) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// net/http watches for a closed connection only once the body is read to its end.
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		if err != nil {
			writeError(w, input.Errorf("cannot read the request: %w", err))
			return
		}
		var request Request
		if err := json.Unmarshal(body, &request); err != nil {
			writeError(w, input.Errorf("%w", err))
			return
		}
		ctx, stop := context.WithCancel(r.Context())
		defer stop()
		w.Header().Set("Content-Type", "application/x-ndjson")
		err = handle(ctx, request, func(value any) {
			// A review may outlast any limit on the whole answer, so each line has its own.
			control := http.NewResponseController(w)
			_ = control.SetWriteDeadline(time.Now().Add(timeout)) // a broken connection fails the write too
			if json.NewEncoder(w).Encode(value) != nil || control.Flush() != nil {
				stop()
			}
		})
		if err != nil {
			writeError(w, err)
		}
	})
}

func writeError(w http.ResponseWriter, err error) {
	switch tooLarge := new(http.MaxBytesError); {
	case errors.As(err, &tooLarge):
		http.Error(w, fmt.Sprintf("the text is too long: a request may have at most %d KB", tooLarge.Limit>>10), http.StatusRequestEntityTooLarge)
	case errors.Is(err, errBusy):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case input.IsBad(err):
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}
