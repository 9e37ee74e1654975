package browser

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// Firefox is a tab of Firefox, driven by WebDriver. Any of its methods that fails ends the test.
type Firefox struct {
	t       testing.TB
	session string // its URL
}

// OpenFirefox shows an address in Firefox, which must be on PATH with geckodriver.
func OpenFirefox(t testing.TB, address string) *Firefox {
	t.Helper()
	driver := exec.Command("geckodriver", "--port", "0", "--websocket-port", "0", "--profile-root", t.TempDir())
	output, err := driver.StdoutPipe()
	if err == nil {
		err = driver.Start()
	}
	if err != nil {
		t.Fatalf("this test needs geckodriver and Firefox: %v", err)
	}
	t.Cleanup(func() { _, _ = driver.Process.Kill(), driver.Wait() }) // being killed is its only way to end
	first, _ := bufio.NewReader(output).ReadString('\n')
	_, host, found := strings.Cut(strings.TrimSpace(first), "Listening on ")
	if !found {
		t.Fatalf("geckodriver says %q", first)
	}
	go func() { _, _ = io.Copy(io.Discard, output) }() // a full pipe would stop it

	f := &Firefox{t, "http://" + host + "/session"}
	options := object{"args": []string{"-headless", "-width=1280", "-height=900"}, "prefs": object{"network.dns.disabled": true}}
	var created struct{ SessionID string }
	f.call(http.MethodPost, "", object{"capabilities": object{"alwaysMatch": object{"moz:firefoxOptions": options}}}, &created)
	f.session += "/" + created.SessionID
	t.Cleanup(func() { f.call(http.MethodDelete, "", object{}, nil) })
	f.call(http.MethodPost, "/url", object{"url": address}, nil)
	return f
}

type object = map[string]any

// call sends a command, and reads its value into result unless that is nil.
func (f *Firefox) call(method, path string, body object, result any) {
	f.t.Helper()
	data, _ := json.Marshal(body)
	request, err := http.NewRequest(method, f.session+path, bytes.NewReader(data))
	if err != nil {
		f.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		f.t.Fatal(err)
	}
	data, err = io.ReadAll(response.Body)
	_ = response.Body.Close() // it has been read
	if err != nil || response.StatusCode != http.StatusOK || json.Unmarshal(data, &struct{ Value any }{result}) != nil {
		f.t.Fatalf("%s %v: %v %s", path, body, err, data)
	}
}

// Shows waits until a selector matches an element, and the first has some text in it.
func (f *Firefox) Shows(selector, text string) {
	f.t.Helper()
	script := object{"script": "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", "args": []string{selector}}
	for began := time.Now(); ; time.Sleep(30 * time.Millisecond) {
		var texts []string
		if f.call(http.MethodPost, "/execute/sync", script, &texts); len(texts) > 0 && strings.Contains(texts[0], text) {
			return
		}
		if time.Since(began) > patience {
			f.t.Fatalf("%s shows %q, want %q", selector, texts, text)
		}
	}
}

// Click clicks on elements in turn.
func (f *Firefox) Click(selectors ...string) {
	f.t.Helper()
	for _, selector := range selectors {
		var element map[string]string // of one entry
		f.call(http.MethodPost, "/element", object{"using": "css selector", "value": selector}, &element)
		for _, id := range element {
			f.call(http.MethodPost, "/element/"+id+"/click", object{}, nil)
		}
	}
}

// Reload loads the page again.
func (f *Firefox) Reload() {
	f.t.Helper()
	f.call(http.MethodPost, "/refresh", object{}, nil)
}
