package server

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/analysis/internal/testgames"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// start serves until the test ends.
func start(t testing.TB, o Options) *Server {
	t.Helper()
	s, err := Listen(t.Context(), filled(t, o))
	if err != nil {
		t.Fatal(err)
	}
	return serve(t, s)
}

// everywhere listens on loopback alone, but says that it listens on every address.
type everywhere struct{ net.Listener }

func (l everywhere) Addr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4zero, Port: l.Listener.Addr().(*net.TCPAddr).Port}
}

// startShared is start for a server that takes itself to be open to other machines.
func startShared(t testing.TB, o Options) *Server {
	t.Helper()
	o = filled(t, o)
	listener, err := listen(t.Context(), o.Address)
	if err != nil {
		t.Fatal(err)
	}
	s, err := newServer(t.Context(), everywhere{listener}, o)
	if err != nil {
		t.Fatal(errors.Join(err, listener.Close()))
	}
	return serve(t, s)
}

// filled sets the options that a test has left out.
func filled(t testing.TB, o Options) Options {
	t.Helper()
	o.Address, o.HashMB = cmp.Or(o.Address, "127.0.0.1:0"), 1
	o.Searches, o.SearchTime = cmp.Or(o.Searches, 4), cmp.Or(o.SearchTime, 20*time.Second)
	if o.Weights == nil {
		o.Weights = weights(t, "material")
	}
	if o.Theory == nil {
		var err error
		if o.Theory, err = theory.Builtin(); err != nil {
			t.Fatal(err)
		}
	}
	return o
}

func serve(t testing.TB, s *Server) *Server {
	var mutex sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	s.draw = func(n int) int {
		mutex.Lock()
		defer mutex.Unlock()
		return random.IntN(n)
	}
	ended := make(chan error)
	go func() { ended <- s.Serve(t.Context()) }()
	t.Cleanup(func() {
		if err := <-ended; !errors.Is(err, context.Canceled) {
			t.Errorf("Serve ended with %v", err)
		}
	})
	return s
}

func weights(t testing.TB, name string) *eval.Weights {
	t.Helper()
	w, err := eval.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// someGames stores three games, of which two transpose.
func someGames(t testing.TB) string {
	return testgames.Write(t, testgames.Spec(1), []dataset.Game{
		testgames.Line(t, "startpos moves 2g2f 8c8d 1g1f 8d8e", rules.SenteWins, 10, -20, 30, -40),
		testgames.Line(t, "startpos moves 1g1f 8c8d 2g2f 9c9d", rules.GoteWins),
		testgames.Line(t, "startpos moves 2g2f 9c9d", rules.Draw),
	})
}

// open posts to a route, and returns the answer as it comes.
func open(ctx context.Context, t testing.TB, s *Server, route, body string) (status int, answer io.ReadCloser) {
	t.Helper()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL()+"api/"+route, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Body
}

func post(t testing.TB, s *Server, route, body string) (status int, text []byte) {
	t.Helper()
	status, answer := open(t.Context(), t, s, route, body)
	text, err := io.ReadAll(answer)
	if err := errors.Join(err, answer.Close()); err != nil {
		t.Fatal(err)
	}
	return status, bytes.TrimSpace(text)
}

// ask returns a route's last answer.
func ask[Answer any](t testing.TB, s *Server, route string, request any) (answer Answer) {
	t.Helper()
	body, _ := json.Marshal(request)
	status, text := post(t, s, route, string(body))
	if err := json.Unmarshal(text[bytes.LastIndexByte(text, '\n')+1:], &answer); status != http.StatusOK || err != nil {
		t.Fatalf("%s %s: status %d, %s", route, body, status, text)
	}
	return answer
}

func TestHostAndOriginAreChecked(t *testing.T) {
	handler := start(t, Options{Hosts: []string{"Study.test"}}).handler()
	for _, c := range []struct {
		host, origin string
		want         int
	}{
		{"127.0.0.1:80", "", http.StatusOK},
		{"[::1]:80", "http://[::1]:80", http.StatusOK},
		{"localhost:9", "http://localhost:9", http.StatusOK},
		{"study.test", "https://study.test", http.StatusOK},
		{"other.test:80", "http://other.test:80", http.StatusForbidden},
		{"localhost.other.test", "", http.StatusForbidden},
		{"", "", http.StatusForbidden},
		{"localhost:9", "http://other.test", http.StatusForbidden},
		{"localhost:9", "http://localhost:10", http.StatusForbidden},
		{"localhost:9", "null", http.StatusForbidden},
	} {
		request, answer := httptest.NewRequest(http.MethodPost, "/api/setup", strings.NewReader("{}")), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		if handler.ServeHTTP(answer, request); answer.Code != c.want {
			t.Errorf("Host %q and Origin %q: status %d, want %d", c.host, c.origin, answer.Code, c.want)
		}
	}
}

func TestBadRequestsNameTheirFault(t *testing.T) {
	s := start(t, Options{})
	const mated = `"position": "8K/6G2/8P/7N1/9/9/9/p8/9 b - 1 moves 1c1b"`
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"line", `{"position": "startpos moves 2g2f 2f2e"}`, http.StatusBadRequest, "2f2e at ply 2"},
		{"line", `{"position": "startpos", "rules": "kou"}`, http.StatusBadRequest, "kou"},
		{"position", `{}`, http.StatusBadRequest, "invalid position"},
		{"position", `{"position"`, http.StatusBadRequest, "JSON"},
		{"line", `{"position": "` + strings.Repeat("9", maxRequest) + `"}`, http.StatusRequestEntityTooLarge, "at most 128 KB"},
		{"tree", `{"start": "startpos"}`, http.StatusBadRequest, "does not begin with its start"},
		{"save", `{"start": "startpos", "steps": [{}, {"ply": 2, "move": "2g2f"}]}`, http.StatusBadRequest, "ply 2 follows one at ply 0"},
		{"open", `{"file": "empty.txt"}`, http.StatusBadRequest, "empty.txt: there is no game"},
		{"annotate", `{"start": "startpos", "steps": [{}, {"ply": 2, "move": "2g2f"}]}`, http.StatusBadRequest, "ply 2 follows one at ply 0"},
		{"game", `{"id": 0}`, http.StatusBadRequest, "no stored game 0"},
		{"game", `{"id": -1}`, http.StatusBadRequest, "no stored game -1"},
		{"analyse", `{"position": "startpos", "lines": 6}`, http.StatusBadRequest, "from 1 to 5"},
		{"reply", `{"position": "startpos"}`, http.StatusBadRequest, "at least one node"},
		{"reply", `{` + mated + `, "nodes": 10}`, http.StatusBadRequest, "ended by checkmate"},
	} {
		if status, text := post(t, s, c.route, c.body); status != c.status || !strings.Contains(string(text), c.want) {
			t.Errorf("%s %.70s: status %d and %q, want %d and %q", c.route, c.body, status, text, c.status, c.want)
		}
	}
}

func TestListening(t *testing.T) {
	s := start(t, Options{})
	if !strings.HasPrefix(s.URL(), "http://127.0.0.1:") || len(s.Warnings()) > 0 {
		t.Errorf("loopback gives %s, with the warnings %q", s.URL(), s.Warnings())
	}
	if url := start(t, Options{Address: ":0"}).listener.Addr().String(); !strings.HasPrefix(url, "127.0.0.1:") {
		t.Errorf("a port alone listens on %s", url)
	}
	taken := s.listener.Addr().String()
	if _, err := Listen(t.Context(), filled(t, Options{Address: taken})); err == nil || !strings.Contains(err.Error(), "cannot listen on "+taken) {
		t.Errorf("a port that is taken gives %v", err)
	}
	for _, address := range []string{"8000", "127.0.0.1", "127.0.0.1:70000", "127.0.0.1:web"} {
		if _, err := Listen(t.Context(), filled(t, Options{Address: address})); !input.IsBad(err) {
			t.Errorf("%s gives %v", address, err)
		}
	}
}

func TestOtherMachinesNeedTheSecret(t *testing.T) {
	s := startShared(t, Options{})
	home := strings.TrimSuffix(s.URL(), s.secret+"/")
	if len(s.secret) < 26 || !strings.HasPrefix(home, "http://127.0.0.1:") || len(s.Warnings()) != 1 {
		t.Fatalf("the page is at %s, with the warnings %q", s.URL(), s.Warnings())
	}
	if other := startShared(t, Options{}); other.secret == s.secret {
		t.Error("two servers have the same secret")
	}
	for path, want := range map[string]int{
		"": http.StatusForbidden, "problems": http.StatusForbidden, "api/setup": http.StatusForbidden,
		s.secret[1:] + "/": http.StatusForbidden, s.secret + "A/": http.StatusForbidden,
		s.secret: http.StatusOK, s.secret + "/": http.StatusOK,
	} {
		answer, err := http.Get(home + path)
		if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(answer.Body)
		if _ = answer.Body.Close(); answer.StatusCode != want || bytes.Contains(text, []byte(s.secret)) {
			t.Errorf("/%s: status %d, want %d: %.100s", path, answer.StatusCode, want, text)
		}
	}
	ask[setupResponse](t, s, "setup", nil)
}

func TestRulesFollowTheGamesUnlessGiven(t *testing.T) {
	spec := testgames.Spec(1)
	spec.Rules = rules.Ko
	games := []string{testgames.Write(t, spec, testgames.Random(1, 1, rules.Ko))}
	if got := ask[setupResponse](t, start(t, Options{Datasets: games}), "setup", nil).Rules; got != rules.Ko {
		t.Errorf("the page opens under %s", got)
	}
	s := start(t, Options{Datasets: games, Rules: new(rules.Standard)})
	if got := ask[setupResponse](t, s, "setup", nil).Rules; got != rules.Standard || len(s.Warnings()) != 1 {
		t.Errorf("the page opens under %s, with the warnings %q", got, s.Warnings())
	}
}
