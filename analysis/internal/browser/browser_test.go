package browser

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// The other browser tests pass by finding no faults, so each kind must be findable.
func TestFaultsAreNoticed(t *testing.T) {
	outside := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer outside.Close()
	home := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprintf(w, `<!doctype html><link rel="icon" href="data:,"><script src="absent.js"></script>
			<script>console.error('logged'); throw new Error('thrown')</script><img src="%s">`, outside.URL)
	}))
	defer home.Close()
	faults := strings.Join(Open(t, home.URL+"/").TakeFaults(), "\n")
	for _, want := range []string{"absent.js", "logged", "thrown", "outside request: " + outside.URL} {
		if !strings.Contains(faults, want) {
			t.Errorf("%q is not among the faults:\n%s", want, faults)
		}
	}
}
