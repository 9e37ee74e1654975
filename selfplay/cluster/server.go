package cluster

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
)

// strongToken is the length below which a token that the user chose gets a warning.
const strongToken = 20

// Invitation is what a worker needs in order to join an embedded server.
type Invitation struct {
	// URL begins with tls://, so that no token is sent to an impostor without TLS.
	URL string
	// Local is set if only this machine can reach the server.
	Local bool
	// Token and TokenFile are set if none was given, so that Start used this
	// user's own, which it keeps in that file. This user's workers find it there.
	Token, TokenFile string
}

// embedded is a NATS server in this process.
type embedded struct {
	server *server.Server
	// dir stays empty, since queues are in memory, but JetStream must have one.
	dir        string
	invitation Invitation
}

// CheckListen refuses what is not HOST:PORT. No host means every interface, and port 0 any free one.
func CheckListen(address string) error {
	_, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil || strings.ContainsAny(address, "@/") {
		return input.Errorf("write HOST:PORT, such as 0.0.0.0:4222 for every interface or 127.0.0.1:4222 for this machine alone")
	}
	return nil
}

// freeAddress resolves an address by listening on it for a moment. The server
// would only log a failure.
func freeAddress(address string) (*net.TCPAddr, error) {
	if err := CheckListen(address); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		if inner := errors.Unwrap(err); inner != nil {
			err = inner
		}
		return nil, fmt.Errorf("cannot listen on %s (%w): choose another --listen", address, err)
	}
	return listener.Addr().(*net.TCPAddr), listener.Close()
}

func listen(address string, access Access, reporter progress.Reporter) (e *embedded, err error) {
	config, err := access.tlsConfig()
	switch {
	case err != nil:
		return nil, err
	case access.Credentials != "":
		return nil, input.Errorf("--creds is for a server of your own, with --nats; --listen takes a token")
	case access.TLSFirst:
		return nil, input.Errorf("--tls-first is for a server of your own, with --nats")
	case access.CA != "" && access.Cert == "":
		return nil, input.Errorf("--listen with --tls-ca needs --tls-cert and --tls-key too")
	}
	at, err := freeAddress(address)
	if err != nil {
		return nil, err
	}
	e = new(embedded)
	if access.Token == "" {
		if access.Token, e.invitation.TokenFile, err = storedToken(); err != nil {
			return nil, err
		}
		e.invitation.Token = access.Token
	} else if len(access.Token) < strongToken && !at.IP.IsLoopback() {
		reporter.Warnf("whoever can reach the server can guess at its token, which is short: give one of %d random characters, or none", strongToken)
	}
	if config == nil {
		if config, err = serverTLS(access.Token); err != nil {
			return nil, err
		}
	}
	options := &server.Options{
		Host: at.IP.String(), Port: at.Port, Authorization: access.Token, JetStream: true, NoLog: true, NoSigs: true,
		TLSConfig: config, TLSVerify: access.CA != "", PingInterval: pingInterval,
		TLSTimeout: connectTimeout.Seconds(), AuthTimeout: connectTimeout.Seconds(),
	}
	if err := e.start(options); err != nil {
		return nil, fmt.Errorf("cannot start a server on %s: %w", address, err)
	}
	e.invitation.URL, e.invitation.Local = publicURL(address, at), at.IP.IsLoopback()
	return e, nil
}

func (e *embedded) start(options *server.Options) (err error) {
	if e.dir, err = os.MkdirTemp("", "oneking-nats-"); err != nil {
		return err
	}
	options.StoreDir = e.dir
	if e.server, err = server.NewServer(options); err == nil {
		if e.server.Start(); !e.server.ReadyForConnections(connectTimeout) {
			err = errors.New("it did not come up")
		}
	}
	if err != nil {
		e.close()
	}
	return err
}

func publicURL(address string, at *net.TCPAddr) string {
	host, _, _ := net.SplitHostPort(address) // CheckListen has passed it
	if at.IP.IsUnspecified() {
		host = hostname()
	}
	return "tls://" + net.JoinHostPort(host, strconv.Itoa(at.Port))
}

func hostname() string {
	if name, err := os.Hostname(); err == nil {
		return name
	}
	return "localhost"
}

func (e *embedded) close() {
	if e.server != nil {
		e.server.Shutdown()
		e.server.WaitForShutdown()
	}
	_ = os.RemoveAll(e.dir) // it holds only empty folders
}
