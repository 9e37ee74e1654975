package cluster

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The subjects that coordinators and workers must be allowed.
var (
	publishSubjects   = []string{"oneking.>", "$JS.API.>", "$JS.ACK.>", "$JS.FC.>", "$O.>", "_INBOX.>"}
	subscribeSubjects = []string{"oneking.>", "_INBOX.>"}
)

// maxSubscriptions is enough for a process with one job: its transfers, and a few for requests and announcements.
const maxSubscriptions = maxTransfers + 12

// unreachable tells a server that is not there yet from one that refuses us.
func unreachable(err error) bool {
	op, isNetwork := errors.AsType[*net.OpError](err)
	_, isLookup := errors.AsType[*net.DNSError](err)
	return isNetwork && op.Op != "remote error" || isLookup || notUpgraded(err) ||
		errors.Is(err, nats.ErrNoServers) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// refused reports that a server did not accept our login.
func refused(err error) bool {
	return err != nil && strings.Contains(strings.ToLower(err.Error()), nats.AUTHORIZATION_ERR)
}

// notUpgraded reports that an HTTP server answered a WebSocket request with
// anything but an upgrade. The library gives no status, and no value to compare with.
func notUpgraded(err error) bool {
	return err != nil && strings.Contains(err.Error(), "invalid websocket connection")
}

// unavailable reports that JetStream gave no verdict, as while a NATS cluster has no leader.
func unavailable(err error) bool {
	if api, answered := errors.AsType[*jetstream.APIError](err); answered {
		const temporarilyUnavailable = 10008
		return api.Code == http.StatusServiceUnavailable && api.ErrorCode == temporarilyUnavailable
	}
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrNoResponders)
}

// explain adds what to do about a failure to connect.
func (a Access) explain(err error) error {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, notTLS := errors.AsType[tls.RecordHeaderError](err)
	op, isNetwork := errors.AsType[*net.OpError](err)
	switch {
	case err == nil:
		return fmt.Errorf("the connection to %s was closed", a.URL)
	case errors.Is(err, errOtherToken):
		return fmt.Errorf("cannot trust the server at %s (%w): give its coordinator's token in ONEKING_TOKEN or --token-file", a.URL, err)
	case errors.Is(err, nats.ErrSecureConnWanted) && isGenerated(a.Token):
		return fmt.Errorf("the server at %s has no TLS, and a token that oneking made is never sent in the clear: "+
			"upgrade its coordinator, or use another token for a server of your own", a.URL)
	case isEmbedded(err):
		return fmt.Errorf("cannot trust the server at %s (%w): its coordinator has no --tls-cert, so leave out --tls-ca", a.URL, err)
	case refused(err):
		return fmt.Errorf("the server at %s did not let us in (%w): %s", a.URL, err, a.loginHint())
	case untrusted:
		return fmt.Errorf("cannot trust the server at %s (%w): use a name that is in its certificate, and name its authority with --tls-ca", a.URL, err)
	case notTLS && a.TLSFirst:
		return fmt.Errorf("the server at %s does not begin with TLS (%w): leave out --tls-first", a.URL, err)
	case isNetwork && op.Op == "read" && !a.TLSFirst:
		return fmt.Errorf("the server at %s took the connection, but sent no greeting (%w): if it has handshake_first, give --tls-first", a.URL, err)
	case notUpgraded(err):
		return fmt.Errorf("%s answered, but not as a WebSocket (%w): the address is wrong, or a proxy there cannot reach the server", a.URL, err)
	}
	return fmt.Errorf("cannot connect to %s: %w", a.URL, err)
}

// loginHint is advice about the secret that was used.
func (a Access) loginHint() string {
	switch {
	case a.Credentials != "":
		return "check the credentials in " + a.Credentials
	case a.User != "" || a.Password != "":
		return "check ONEKING_USER and ONEKING_PASSWORD"
	case a.Token != "":
		return "check the token in ONEKING_TOKEN or --token-file"
	}
	return "give its token in ONEKING_TOKEN or --token-file, or ONEKING_USER and ONEKING_PASSWORD, or --creds"
}

// explainLimit returns an error with advice if an asynchronous error means that
// the account cannot carry a job, and nil otherwise. The server drops the message
// or subscription and keeps the connection, so the job would wait for ever.
func explainLimit(url string, err error) error {
	switch {
	case errors.Is(err, nats.ErrPermissionViolation):
		return fmt.Errorf("the server at %s denies us a subject (%s): allow publishing to %s and subscribing to %s",
			url, printable(err.Error()), strings.Join(publishSubjects, " "), strings.Join(subscribeSubjects, " "))
	case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
		return fmt.Errorf("the server at %s allows too few subscriptions (%w): set max_subscriptions to %d or more", url, err, maxSubscriptions)
	}
	return nil
}
