package cluster

import (
	"cmp"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/jwt/v2"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nkeys"

	"github.com/onekingshogi/oneking/internal/input"
)

func write(t *testing.T, data []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func (s *testCoordinator) wantAdmitted(t *testing.T, access Access) {
	t.Helper()
	startWorker(t, access, doTask).await(t, "connected to")
	o := smallJob(t.TempDir())
	o.Games = 1
	if err := s.begin(t, o)(); err != nil {
		t.Error(err)
	}
}

func wantRefused(t *testing.T, access Access, reason string) {
	t.Helper()
	l := new(log)
	err := background(t, l, func() error { return Work(t.Context(), WorkerOptions{Access: access, Reporter: l.reporter()}) })()
	if !strings.Contains(err.Error(), reason) || access.Token != "" && strings.Contains(err.Error(), access.Token) {
		t.Errorf("got %q, want %q and no secret", err, reason)
	}
}

// eavesdrop forwards connections to a server, and logs all that passes either way.
func eavesdrop(t *testing.T, url string) (proxyURL string, traffic *log) {
	listener, traffic := must(net.Listen("tcp", "127.0.0.1:0")), new(log)
	t.Cleanup(func() { _ = listener.Close() })
	forward := func(to, from net.Conn) {
		_, _ = io.Copy(to, io.TeeReader(from, traffic))
		_ = to.Close()
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := net.Dial("tcp", url[strings.LastIndex(url, "/")+1:]); err == nil {
				go forward(server, client)
				go forward(client, server)
			}
		}
	}()
	return "nats://" + listener.Addr().String(), traffic
}

func TestTheEmbeddedServerIsEncrypted(t *testing.T) {
	t.Parallel()
	for _, token := range []string{"", rand.Text(), "open-sesame"} {
		s := startCoordinator(t, Options{Access: Access{Token: token}})
		url, traffic := eavesdrop(t, s.url)
		wantRefused(t, Access{URL: url, Token: rand.Text()}, "not made from our token")
		s.wantAdmitted(t, Access{URL: url, Token: token})
		for _, secret := range []string{cmp.Or(token, ownToken()), "CONNECT", "Moves", "oneking."} {
			if seen := traffic.String(); !strings.Contains(seen, "INFO") || strings.Contains(seen, secret) {
				t.Errorf("%s crossed the network in the clear, or nothing did", secret)
			}
		}
	}
}

func TestTheTokenIsMadeKeptAndRequired(t *testing.T) {
	newUser := func() {
		for _, variable := range homeVariables {
			t.Setenv(variable, t.TempDir())
		}
	}
	newUser()
	s := startCoordinator(t, Options{})
	i, _ := s.Invitation()
	if !isGenerated(i.Token) || must(ReadToken(i.TokenFile)) != i.Token || !i.Local {
		t.Fatalf("got %+v", i)
	}
	if mode := must(os.Stat(i.TokenFile)).Mode(); runtime.GOOS != "windows" && mode.Perm() != 0o600 {
		t.Errorf("the token's file has mode %v", mode)
	}
	if again, _ := startCoordinator(t, Options{}).Invitation(); again.Token != i.Token {
		t.Error("a coordinator that starts again would lock its workers out")
	}
	if _, err := nats.Connect(s.url, nats.Secure(clientTLS(i.Token))); !refused(err) {
		t.Errorf("a client that sends no token got %v", err)
	}
	newUser()
	wantRefused(t, Access{URL: s.url}, "give its coordinator's token")
	s.wantAdmitted(t, Access{URL: s.url, Token: i.Token})
	if strings.Contains(s.String(), i.Token) {
		t.Errorf("the token is in the log:\n%v", &s.log)
	}
}

// loginLog is a server's authentication, which notes the tokens that it is sent and admits nobody.
type loginLog struct{ log }

func (l *loginLog) Check(c server.ClientAuthentication) bool {
	l.say("token:" + c.GetOpts().Token)
	return false
}

func TestAnUnverifiedServerGetsNoToken(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		tls                   *tls.Config
		scheme, token, reason string
	}{
		{nil, "nats://", rand.Text(), "never sent in the clear"},
		{nil, "tls://", "open-sesame", "secure connection not available"},
		{nil, "nats://", "", "give its token"},
		{must(serverTLS(rand.Text())), "nats://", "open-sesame", "not made from our token"},
		{must(serverTLS(rand.Text())), "nats://", "", "not made from our token"},
		{must(selfSigned(t).tlsConfig()), "nats://", "open-sesame", "--tls-ca"},
	} {
		logins := new(loginLog)
		other := startServer(t, &server.Options{TLSConfig: c.tls, TLSTimeout: 60, CustomClientAuthentication: logins})
		wantRefused(t, Access{URL: c.scheme + other.Addr().String(), Token: c.token}, c.reason)
		if got := strings.ReplaceAll(logins.String(), "token:\n", ""); got != "" {
			t.Errorf("%s: the server got %s", c.reason, got)
		}
	}
}

// selfSigned returns a certificate for loopback that vouches for itself.
func selfSigned(t *testing.T) Access {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, IsCA: true, BasicConstraintsValid: true,
	}
	cert := write(t, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: must(x509.CreateCertificate(rand.Reader, template, template, public, private))}))
	return Access{Cert: cert, CA: cert, Key: write(t, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(private))}))}
}

func TestTLS(t *testing.T) {
	t.Parallel()
	files := selfSigned(t)
	s := startCoordinator(t, Options{Access: Access{Cert: files.Cert, Key: files.Key, Token: "sesame"}})
	wantRefused(t, Access{URL: s.url, Token: "sesame"}, "--tls-ca")
	wantRefused(t, Access{URL: s.url, Token: "not-the-token", CA: files.CA}, "check the token")
	s.wantAdmitted(t, Access{URL: s.url, Token: "sesame", CA: files.CA})
	wantRefused(t, Access{URL: startCoordinator(t, Options{}).url, CA: files.CA}, "leave out --tls-ca")

	mutual := startCoordinator(t, Options{Access: files})
	files.URL = mutual.url
	wantRefused(t, Access{URL: mutual.url, CA: files.CA}, "tls")
	mutual.wantAdmitted(t, files)
}

func ownServer(t *testing.T, options *server.Options) string {
	return startServer(t, options).ClientURL()
}

func startServer(t *testing.T, options *server.Options) *server.Server {
	options.Host, options.Port, options.NoSigs, options.AuthTimeout = "127.0.0.1", server.RANDOM_PORT, true, 60
	e := new(embedded)
	if err := e.start(options); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.close)
	return e.server
}

func TestCredentialsFile(t *testing.T) {
	t.Parallel()
	operator, account, user := must(nkeys.CreateOperator()), must(nkeys.CreateAccount()), must(nkeys.CreateUser())
	system, accounts := must(must(nkeys.CreateAccount()).PublicKey()), new(server.MemAccResolver)
	claims := jwt.NewAccountClaims(must(account.PublicKey()))
	claims.Limits.JetStreamLimits = jwt.JetStreamLimits{MemoryStorage: -1, Streams: -1, Consumer: -1}
	_ = accounts.Store(claims.Subject, must(claims.Encode(operator)))
	_ = accounts.Store(system, must(jwt.NewAccountClaims(system).Encode(operator)))
	url := ownServer(t, &server.Options{
		JetStream: true, TrustedKeys: []string{must(operator.PublicKey())}, AccountResolver: accounts, SystemAccount: system,
	})
	token := must(jwt.NewUserClaims(must(user.PublicKey())).Encode(account))
	access := Access{URL: url, Credentials: write(t, must(jwt.FormatUserConfig(token, must(user.Seed()))))}
	wantRefused(t, Access{URL: url}, "--creds")
	startCoordinator(t, Options{Access: access}).wantAdmitted(t, access)
}

func TestUnfitServers(t *testing.T) {
	t.Parallel()
	access := Access{URL: ownServer(t, &server.Options{Username: "u", Password: "p"}), User: "u", Password: "p"}
	if _, err := Start(t.Context(), Options{Access: access}); err == nil || !strings.Contains(err.Error(), "start it with -js") {
		t.Errorf("without JetStream: got %v", err)
	}
	tiny := ownServer(t, &server.Options{JetStream: true, JetStreamMaxMemory: 100, JetStreamMaxStore: 100})
	s := startCoordinator(t, Options{Access: Access{URL: tiny}, Heartbeat: minHeartbeat})
	if err := s.begin(t, smallJob(t.TempDir()))(); err == nil || !strings.Contains(err.Error(), "cannot keep the job's queue") {
		t.Errorf("without room: got %v", err)
	}
	s.wantNothingLeft(t)
}

func TestAddresses(t *testing.T) {
	for _, url := range []string{"nats://u:secret@h", "secret@h:1", "nats://a,tls://secret@b", "wss://h?token=secret", "http://h", "nats://", "a,", "nats://h:x"} {
		if err := CheckURL(url); !input.IsBad(err) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", url, err)
		}
	}
	for _, url := range []string{"h", "h:4222", "nats://[::1]:1, tls://b", "wss://h/nats"} {
		if err := CheckURL(url); err != nil {
			t.Errorf("%s: got %v", url, err)
		}
	}
	for _, address := range []string{"4222", "h", "h:70000", "nats://h:1", "u@h:1"} {
		if err := CheckListen(address); !input.IsBad(err) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}
