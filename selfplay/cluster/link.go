package cluster

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	redialInterval = 250 * time.Millisecond
	pingInterval   = 15 * time.Second
)

// link is a connection that is made again whenever it drops.
type link struct {
	url  string
	conn *nats.Conn
	js   jetstream.JetStream
	// closed ends once the connection is given up, with the reason as its cause.
	closed context.Context

	mu     sync.Mutex
	live   context.Context // ends when the present connection drops
	drop   func()
	latest string // the last trouble that was told of
}

// dial connects once. It tells voice of later drops and troubles.
func dial(url string, options []nats.Option, voice Voice) (l *link, err error) {
	closed, giveUp := context.WithCancelCause(context.Background())
	l = &link{url: url, closed: closed}
	l.renew()
	l.conn, err = nats.Connect(url, append([]nats.Option{
		nats.Name("oneking"), nats.Timeout(requestTimeout), nats.PingInterval(pingInterval), nats.NoCallbacksAfterClientClose(),
		nats.MaxReconnects(-1), nats.ReconnectWait(redialInterval), nats.ReconnectJitter(redialInterval, redialInterval),
		nats.DisconnectErrHandler(func(*nats.Conn, error) {
			if l.dropped() {
				voice.note("the server at %s has gone; waiting for it", url)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) {
			l.renew()
			voice.note("the server at %s is back", url)
		}),
		nats.ReconnectErrHandler(func(_ *nats.Conn, err error) {
			if !unreachable(err) {
				l.trouble(err, voice)
			}
		}),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrPermissionViolation) {
				l.trouble(err, voice)
			}
		}),
		nats.ClosedHandler(func(conn *nats.Conn) { giveUp(explain(url, conn.LastError())) }),
	}, options...)...)
	if err == nil {
		l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTimeout))
	}
	if err != nil {
		giveUp(err)
		return nil, explain(url, err)
	}
	return l, nil
}

// unreachable tells a server that is not there yet from one that refuses us.
func unreachable(err error) bool {
	op, isNetwork := errors.AsType[*net.OpError](err)
	_, isLookup := errors.AsType[*net.DNSError](err)
	return isNetwork && op.Op != "remote error" || isLookup || errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF)
}

// explain adds what to do about a failure to connect.
func explain(url string, err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case err == nil:
		return fmt.Errorf("the connection to %s was closed", url)
	case strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR):
		return fmt.Errorf("the server at %s did not let us in (%w): give its token in ONEKING_TOKEN or --token-file, or else --creds", url, err)
	case untrusted:
		return fmt.Errorf("cannot trust the server at %s (%w): use a name that is in its certificate, and name its authority with --tls-ca", url, err)
	}
	return fmt.Errorf("cannot connect to %s: %w", url, err)
}

func (l *link) renew() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.live, l.drop = context.WithCancel(l.closed)
	l.latest = ""
}

// dropped reports whether the connection was thought to be up.
func (l *link) dropped() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.drop()
	return l.live.Err() == nil
}

func (l *link) trouble(err error, voice Voice) {
	l.mu.Lock()
	repeated := l.latest == err.Error()
	l.latest = err.Error()
	l.mu.Unlock()
	if !repeated {
		voice.warn("the server at %s: %s", l.url, printable(err.Error()))
	}
}

// up waits for a connection, and returns a context that ends when it drops.
func (l *link) up(ctx context.Context) (context.Context, error) {
	for {
		l.mu.Lock()
		live := l.live
		l.mu.Unlock()
		switch {
		case live.Err() == nil:
			return live, nil
		case l.closed.Err() != nil:
			return nil, context.Cause(l.closed)
		case !pause(ctx, MinHeartbeat):
			return nil, context.Cause(ctx)
		}
	}
}

// check refuses a server that cannot carry a job.
func (l *link) check(ctx context.Context) error {
	var major, minor int
	version := l.conn.ConnectedServerVersion()
	if _, err := fmt.Sscanf(version, "%d.%d", &major, &minor); err == nil && (major < 2 || major == 2 && minor < 9) {
		return fmt.Errorf("the server at %s is version %s: use 2.9 or later", l.url, printable(version))
	}
	_, err := l.js.AccountInfo(ctx)
	if errors.Is(err, jetstream.ErrJetStreamNotEnabled) || errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount) {
		return fmt.Errorf("the server at %s has no JetStream for us: start it with -js, or enable it for the account", l.url)
	}
	if err != nil {
		return explain(l.url, err)
	}
	return nil
}

// tell publishes a message that is repeated or can be missed, so it reports no failure.
func (l *link) tell(subject string, message any) {
	if l.conn.IsConnected() { // or it would be buffered, and arrive stale
		_ = l.conn.Publish(subject, encode(message))
	}
}

func (l *link) close() {
	if l.conn.IsConnected() {
		_ = l.conn.FlushTimeout(time.Second) // what is unsent, the server finds out by silence
	}
	l.conn.Close()
}

func encode(message any) []byte {
	data, _ := json.Marshal(message) // messages hold only text and finite numbers
	return data
}
