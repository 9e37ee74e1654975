package web

import (
	"bytes"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

const markup = "</script><b>bold</b>"

// savedPage writes a page of one problem, with markup in its text, and returns its address.
func savedPage(t *testing.T) string {
	t.Helper()
	const problem = `[{"start": "startpos", "grade": 1, "themes": [], "turns": [{"legal": "1c1b", "tries": []}], "frames": [
		{"sfen": "8K/6G2/8P/7N1/9/9/9/p8/9 b - 1"}, {"move": "1c1b", "name": "P-1b", "sfen": "8K/6G1P/9/7N1/9/9/9/p8/9 w - 2"}]}]`
	var page bytes.Buffer
	data := map[string]any{"rules": markup, "problems": json.RawMessage(problem)}
	if err := (Page{Title: markup, Script: "problems", Data: data}).Write(&page); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(path, page.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func TestSavedPageWorksOfflineInABrowser(t *testing.T) {
	p := browser.Open(t, savedPage(t))
	p.Shows("h1", markup)
	p.Shows("#desk", markup)
	p.Has("[data-on='1c']", 1)
}

func TestPageWithoutABoardHasNoScript(t *testing.T) {
	var page strings.Builder
	if err := (Page{Title: "t", Body: "<p>text</p>", Class: "wide", Style: "p { margin: 0; }"}).Write(&page); err != nil {
		t.Fatal(err)
	}
	if got := page.String(); !strings.Contains(got, "p { margin: 0; }</style>\n</head>\n<body class=\"wide\">\n<p>text</p>\n</body>") {
		t.Errorf("the page is\n%s", got)
	}
}
