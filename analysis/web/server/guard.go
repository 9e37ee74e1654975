package server

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// listen opens HOST:PORT. Without a host it is loopback, so that other machines
// are let in only by naming an address for them.
func listen(ctx context.Context, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return nil, input.Errorf("cannot listen on %s: write HOST:PORT with a port up to 65535, such as 127.0.0.1:8000", input.Quote(address))
	}
	if host == "" {
		host = "127.0.0.1"
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
	if cause := new(net.OpError); errors.As(err, &cause) {
		return nil, fmt.Errorf("cannot listen on %s: %w; give --listen another address, or port 0 for any free one", address, cause.Err)
	}
	return listener, err
}

// guard keeps other sites from using the server through a visitor's browser. It
// refuses cross-origin requests, and checks Host against DNS rebinding.
func guard(names []string, next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		if host := hostName(r.Host); !knownHost(host, names) {
			http.Error(w, fmt.Sprintf("this server does not answer to the name %s: use its IP address, or start it with --host and that name", input.Quote(host)), http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// requireSecret serves only paths that begin with the secret, if there is one. The page's
// own addresses are relative, so they all carry it. A cookie would also go to the
// machine's other ports.
func requireSecret(secret string, next http.Handler) http.Handler {
	if secret == "" {
		return next
	}
	next = http.StripPrefix("/"+secret, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch given, _, slash := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/"); {
		case subtle.ConstantTimeCompare([]byte(given), []byte(secret)) != 1:
			http.Error(w, `open the whole address that "oneking serve" printed: it ends with a secret, which is new at each start`, http.StatusForbidden)
		case !slash:
			http.Redirect(w, r, "/"+secret+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// hostName drops any port, which a tunnel may have changed.
func hostName(host string) string { return (&url.URL{Host: host}).Hostname() }

// knownHost accepts any IP address, since no site can point one elsewhere.
func knownHost(host string, names []string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || strings.EqualFold(host, "localhost") ||
		host != "" && slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(hostName(name), host) })
}
