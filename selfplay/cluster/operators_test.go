package cluster

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

// configuredServer starts a server with JetStream and the lines of an operator's configuration file.
func configuredServer(t *testing.T, config string) *server.Server {
	t.Helper()
	options := must(server.ProcessConfigFile(write(t, []byte(config))))
	options.JetStream = true
	return startServer(t, options)
}

func permissions(publish, subscribe []string) string {
	list := func(subjects []string) string { return `["` + strings.Join(subjects, `", "`) + `"]` }
	return fmt.Sprintf("authorization { users: [{user: u, password: p, permissions: {publish: %s, subscribe: %s}}] }", list(publish), list(subscribe))
}

// documentedSubjects reads a row of the manual's table of permissions.
func documentedSubjects(t *testing.T, row string) (subjects []string) {
	for line := range strings.Lines(string(must(os.ReadFile("../../docs/cluster.md")))) {
		if cell, found := strings.CutPrefix(line, "| "+row+" |"); found {
			return strings.FieldsFunc(cell, func(r rune) bool { return strings.ContainsRune("`,| \r\n", r) })
		}
	}
	t.Fatalf("the manual has no row %q", row)
	return nil
}

func TestRestrictedServersCarryAJob(t *testing.T) {
	t.Parallel()
	const account = "accounts { A { users: [{user: u, password: p}], jetstream: {%s} } }"
	files := selfSigned(t)
	for name, c := range map[string]struct {
		config string
		access Access
		cores  int
	}{
		"documented subjects": {config: permissions(documentedSubjects(t, "publish"), documentedSubjects(t, "subscribe"))},
		"few subscriptions":   {config: fmt.Sprint("max_subscriptions: ", maxSubscriptions)},
		"one at a time":       {config: "jetstream { limits { max_request_batch: 1, max_ack_pending: 100 } }", cores: 3},
		"small messages":      {config: "max_payload: 64KB"},
		"size limits":         {config: fmt.Sprintf(account, "max_bytes_required: true, max_mem: 20MB, max_file: 0")},
		"files only":          {config: fmt.Sprintf(account, "max_mem: 0, max_file: 1GB")},
		"files with limits":   {config: fmt.Sprintf(account, "max_bytes_required: true, max_mem: 0, max_file: 1GB")},
		"handshake first": {
			config: fmt.Sprintf("tls { cert_file: '%s', key_file: '%s', handshake_first: true, timeout: 60 }", files.Cert, files.Key),
			access: Access{CA: files.CA, TLSFirst: true},
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.access.URL, c.access.User, c.access.Password = configuredServer(t, c.config).ClientURL(), "u", "p"
			s := startCoordinator(t, Options{Access: c.access, Cores: c.cores})
			worker := startWorker(t, c.access, doTask)
			file := []byte("file")
			if name == "documented subjects" {
				file = bytes.Repeat(file, 1<<19) // large enough for flow control
			}
			if err := s.beginRounds(t, file, func() {})(); err != nil || strings.Contains(s.String()+worker.String(), "the server") || s.sessions.Load() != 1 {
				t.Errorf("got %v; the logs are:\n%v\n%v", err, &s.log, worker)
			}
			s.wantNothingLeft(t)
		})
	}
}

// wantJobFails checks that a coordinator with cores of its own fails, at its start or in its first job.
func wantJobFails(t *testing.T, access Access, reason string) {
	t.Helper()
	err := background(t, new(log), func() error {
		c, err := Start(t.Context(), Options{Access: access, Cores: 1})
		if err != nil {
			return err
		}
		defer c.Close()
		return (&testCoordinator{Coordinator: c}).runRounds(t, nil, func() {})
	})()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("got %v, want %q", err, reason)
	}
}

func TestEachMissingPermissionIsNamed(t *testing.T) {
	t.Parallel()
	without := func(subjects []string, i int) []string { return slices.Delete(slices.Clone(subjects), i, i+1) }
	check := func(config, denial string, workersNeedIt bool) {
		access := Access{URL: configuredServer(t, config).ClientURL(), User: "u", Password: "p"}
		denial = strings.TrimSuffix(denial, ">")
		if wantJobFails(t, access, denial); workersNeedIt {
			wantRefused(t, access, denial)
		}
	}
	for i, subject := range publishSubjects {
		check(permissions(without(publishSubjects, i), subscribeSubjects), `Publish to "`+subject, subject != "_INBOX.>")
	}
	for i, subject := range subscribeSubjects {
		check(permissions(publishSubjects, without(subscribeSubjects, i)), `Subscription to "`+subject, true)
	}
}

func TestTooFewSubscriptionsAreNamed(t *testing.T) {
	t.Parallel()
	wantJobFails(t, Access{URL: configuredServer(t, "max_subscriptions: 3").ClientURL()}, "set max_subscriptions to")
}

func TestOtherAsynchronousErrorsAreShown(t *testing.T) {
	t.Parallel()
	s := startCoordinator(t, Options{})
	must(s.conn.nats.ChanSubscribe("unread", make(chan *nats.Msg)))
	s.conn.publish("unread", nil)
	s.await(t, "slow consumer")
}

func TestWrongPasswordIsNotBlamedOnAToken(t *testing.T) {
	t.Parallel()
	access := Access{URL: ownServer(t, &server.Options{Username: "u", Password: "p"}), User: "u", Password: "q"}
	wantRefused(t, access, "): check ONEKING_USER and ONEKING_PASSWORD")
}

func TestWorkerWaitsBehindAProxy(t *testing.T) {
	t.Parallel()
	hub := configuredServer(t, `websocket { listen: "127.0.0.1:-1", no_tls: true }`)
	forward := httputil.NewSingleHostReverseProxy(must(url.Parse(strings.Replace(hub.WebsocketURL(), "ws", "http", 1))))
	var up atomic.Bool
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if up.Load() {
			forward.ServeHTTP(w, r)
		} else {
			http.Error(w, "no server", http.StatusBadGateway)
		}
	}))
	t.Cleanup(proxy.Close)
	startWorker(t, Access{URL: strings.Replace(proxy.URL, "http", "ws", 1)}, doTask).await(t, "cannot reach the server; waiting for it")
	up.Store(true)
	startCoordinator(t, Options{Access: Access{URL: hub.ClientURL()}}).wantRoundsDone(t, func() {})
}

func TestMonitorDoesNotKeepAKilledJobsStreams(t *testing.T) {
	t.Parallel()
	s := startCoordinator(t, Options{})
	s.monitor("oneking.>")
	must(createQueue(t.Context(), s.conn, s.newID(), time.Second, nil)) // no session answers for it
	startCoordinator(t, Options{Access: Access{URL: s.url}}).wantNothingLeft(t)
}
