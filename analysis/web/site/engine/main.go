//go:build js

// Engine is the static site's program: the routes of the board's server, as WebAssembly in
// a worker.
//
// It posts {ready} once. The page then posts {id, path, body} for a request, and {id} to
// abort one. The answer is {id, status}, then {id, data} for each part, and last {id}.
package main

import (
	"context"
	"log"
	"net/http"
	"strings"
	"syscall/js"
	"time"

	"github.com/onekingshogi/oneking/analysis/web/server"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// reviewNodes is a quarter of the usual, since the search is much slower here.
const reviewNodes = 50_000

type message = map[string]any

func post(m message) { js.Global().Call("postMessage", m) }

func main() {
	weights, err := eval.Load("best")
	if err != nil {
		log.Fatal(err)
	}
	builtin, err := theory.Builtin()
	if err != nil {
		log.Fatal(err)
	}
	// One page runs an analysis and a review at most, and a third search may still be stopping.
	routes := server.Routes(server.Options{
		Weights: weights, Theory: builtin, Searches: 3, HashMB: 16, SearchTime: 20 * time.Second, ReviewNodes: reviewNodes,
	})
	running := map[int]context.CancelFunc{} // there is one thread, so it needs no lock
	js.Global().Set("onmessage", js.FuncOf(func(_ js.Value, event []js.Value) any {
		m := event[0].Get("data")
		id := m.Get("id").Int()
		if abort := running[id]; abort != nil {
			abort()
		} else if m.Get("path").Truthy() {
			ctx, abort := context.WithCancel(context.Background())
			running[id] = abort
			go func() {
				answer(ctx, routes, id, m.Get("path").String(), m.Get("body").String())
				delete(running, id)
				abort()
			}()
		}
		return nil
	}))
	post(message{"ready": true})
	select {}
}

func answer(ctx context.Context, routes http.Handler, id int, path, body string) {
	w := &response{id: id, header: http.Header{}}
	if request, err := http.NewRequestWithContext(ctx, http.MethodPost, "/"+path, strings.NewReader(body)); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
	} else {
		routes.ServeHTTP(w, request)
	}
	w.WriteHeader(http.StatusOK)
	post(message{"id": id})
}

// response is an [http.ResponseWriter] that posts each write at once.
type response struct {
	id     int
	header http.Header
	begun  bool
}

func (r *response) Header() http.Header { return r.header }
func (r *response) Flush()              {}

func (r *response) WriteHeader(status int) {
	if !r.begun {
		r.begun = true
		post(message{"id": r.id, "status": status})
	}
}

func (r *response) Write(data []byte) (int, error) {
	r.WriteHeader(http.StatusOK)
	array := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(array, data)
	post(message{"id": r.id, "data": array})
	return len(data), nil
}
