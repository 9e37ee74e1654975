package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/onekingshogi/oneking/internal/progress"
)

const (
	// connectTimeout bounds a connection's handshake, on both sides.
	connectTimeout = 20 * time.Second
	redialInterval = 250 * time.Millisecond
	pingInterval   = 15 * time.Second
	// maxTransfers bounds the uploads and downloads in progress, each of which takes a subscription.
	maxTransfers = 8
)

// connection is a connection to NATS that is made again whenever it drops.
type connection struct {
	url      string
	reporter progress.Reporter
	nats     *nats.Conn
	js       jetstream.JetStream
	// closed ends once the connection is given up, with the reason as its cause.
	closed    context.Context
	giveUp    context.CancelCauseFunc
	transfers chan struct{} // holds a token for each one in progress

	mu          sync.Mutex
	connected   context.Context // ends at the next disconnect
	disconnect  func()
	lastWarning string
}

// dial connects once. It tells reporter of later disconnects and errors.
func dial(access Access, options []nats.Option, reporter progress.Reporter) (_ *connection, err error) {
	c := &connection{url: access.URL, reporter: reporter, transfers: make(chan struct{}, maxTransfers)}
	c.closed, c.giveUp = context.WithCancelCause(context.Background())
	c.markConnected()
	c.nats, err = nats.Connect(c.url, append([]nats.Option{
		nats.Name("oneking"), nats.Timeout(connectTimeout), nats.PingInterval(pingInterval), nats.NoCallbacksAfterClientClose(),
		nats.MaxReconnects(-1), nats.ReconnectWait(redialInterval), nats.ReconnectJitter(redialInterval, redialInterval),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			if c.markDisconnected() {
				reporter.Notef("the server at %s has gone; waiting for it", c.url)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			c.markConnected()
			reporter.Notef("the server at %s is back", c.url)
		}),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) {
			if !unreachable(err) {
				c.warnOnce(err)
			}
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if fatal := explainLimit(c.url, err); fatal != nil {
				c.giveUp(fatal)
			} else {
				c.warnOnce(err)
			}
		}),
		nats.ClosedHandler(func(conn *nats.Conn) { c.giveUp(access.explain(conn.LastError())) }),
	}, options...)...)
	if err == nil {
		c.js, err = jetstream.New(c.nats, jetstream.WithDefaultTimeout(requestTimeout), jetstream.WithPublishAsyncTimeout(requestTimeout))
	}
	if err != nil {
		c.giveUp(err)
		return nil, access.explain(err)
	}
	if err := c.checkPermissions(); err != nil {
		c.nats.Close()
		return nil, err
	}
	return c, nil
}

// checkPermissions uses each family of subjects once. Otherwise a missing one
// might show only hours later: flow control, for one, begins with a large file.
// The subjects are shaped like a job's, and nothing acts on the messages.
func (c *connection) checkPermissions() error {
	const id jobID = "check"
	for _, subject := range []string{
		id.subject(presenceTopic), "$JS.API.INFO", "$JS.ACK." + id.stream() + ".tasks.1.1.1.1.1",
		"$JS.FC.OBJ_" + id.bucket() + ".check.check", "$O." + id.bucket() + ".C.check",
	} {
		_ = c.nats.Publish(subject, nil) // a denial comes later, as the connection's last error
	}
	if inbox, err := c.nats.SubscribeSync(nats.NewInbox()); err == nil {
		_ = inbox.Unsubscribe()
	}
	_ = c.nats.FlushTimeout(requestTimeout) // a disconnect is handled as any other
	return explainLimit(c.url, c.nats.LastError())
}

func (c *connection) markConnected() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.connected, c.disconnect = context.WithCancel(c.closed)
	c.lastWarning = ""
}

// markDisconnected reports whether the connection was thought to be up.
func (c *connection) markDisconnected() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.disconnect()
	return c.connected.Err() == nil
}

// current returns a context that ends at the next disconnect, or has ended at the last.
func (c *connection) current() context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.connected
}

func (c *connection) warnOnce(err error) {
	c.mu.Lock()
	repeated := c.lastWarning == err.Error()
	c.lastWarning = err.Error()
	c.mu.Unlock()
	if !repeated {
		c.reporter.Warnf("the server at %s: %s", c.url, printable(err.Error()))
	}
}

// await waits until the server is connected, and returns a context that ends at the next disconnect.
func (c *connection) await(ctx context.Context) (context.Context, error) {
	for {
		switch connected := c.current(); {
		case connected.Err() == nil:
			return connected, nil
		case c.closed.Err() != nil:
			return nil, context.Cause(c.closed)
		case !pause(ctx, minHeartbeat):
			return nil, context.Cause(ctx)
		}
	}
}

// checkServer refuses a server that cannot carry a job.
func (c *connection) checkServer(ctx context.Context) error {
	var major, minor int
	version := c.nats.ConnectedServerVersion()
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && (major < 2 || major == 2 && minor < 9) {
		return fmt.Errorf("the server at %s is version %s: use 2.9 or later", c.url, printable(version))
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.closed, cancel)()
	switch _, err := c.js.AccountInfo(ctx); {
	case c.closed.Err() != nil:
		return context.Cause(c.closed)
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("the server at %s has no JetStream for us: start it with -js, or enable it for the account", c.url)
	case err != nil && !unavailable(err): // a job waits for an election
		return fmt.Errorf("cannot use JetStream at %s: %w", c.url, err)
	}
	return nil
}

// publish sends a message that is repeated or can be missed, so it reports no failure.
func (c *connection) publish(subject string, message any) {
	if c.nats.IsConnected() { // or it would be buffered, and arrive stale
		_ = c.nats.Publish(subject, encode(message))
	}
}

// maxPayload returns the size of the largest message that the server takes.
func (c *connection) maxPayload() int { return int(c.nats.MaxPayload()) }

// beginTransfer waits for a turn to upload or download, and returns the context for that. The caller must call done.
func (c *connection) beginTransfer(ctx context.Context) (_ context.Context, done func(), _ error) {
	if err := acquire(ctx, c.transfers); err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	return ctx, func() {
		cancel()
		<-c.transfers
	}, nil
}

func (c *connection) close() {
	if c.nats.IsConnected() {
		_ = c.nats.FlushTimeout(time.Second) // unsent acknowledgements only cause redeliveries
	}
	c.nats.Close()
}
