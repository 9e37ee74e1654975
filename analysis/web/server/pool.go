package server

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/selfplay/engine"
)

var errBusy = errors.New("the engine is busy with other pages: try again, or start the server with more --searches")

// enginePool lends a bounded number of engines, which it makes when first needed.
type enginePool struct {
	options engine.Options
	slots   chan struct{} // holds one value for each engine that is lent
	// wait lets a page's previous search finish stopping before its new one is refused.
	wait time.Duration

	mutex sync.Mutex
	idle  []*engine.Engine // a stack, so that a page tends to get its hash table back
}

func newEnginePool(o Options) *enginePool {
	options := engine.Options{Weights: o.Weights, Params: o.Params, Threads: o.Threads, HashKB: o.HashMB << 10}
	return &enginePool{options: options, slots: make(chan struct{}, o.Searches), wait: 2 * time.Second}
}

// withEngine calls use with an engine, or returns errBusy if none comes free soon.
func (p *enginePool) withEngine(ctx context.Context, use func(*engine.Engine)) error {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-time.After(p.wait):
		return errBusy
	case <-ctx.Done():
		return ctx.Err()
	}
	e, err := p.acquire()
	if err != nil {
		return err
	}
	use(e)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, e)
	return nil
}

func (p *enginePool) acquire() (*engine.Engine, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return engine.New(p.options)
	}
	e := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return e, nil
}
