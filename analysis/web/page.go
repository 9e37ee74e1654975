package web

import (
	"bytes"
	"crypto/rand"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
)

//go:embed page.html assets
var files embed.FS

// Link leads to another page of a site.
type Link struct{ Text, Address string }

// Page is a page to save or to serve.
type Page struct {
	// Title follows the game's name in the page's title.
	Title string
	// Body is the content of the body element, and Class is its class. Without a
	// Body, the page has its title and an empty #desk for the script to fill.
	Body  template.HTML
	Class string
	// Links stand above the Body.
	Links []Link
	// Style follows assets/shared/base.css, which sets the colours and the font.
	Style template.CSS
	// Script is the folder in assets that has the page's main.js and main.css. A page
	// without a board has none.
	Script string
	// Data is what the script gets from pageData(), as JSON.
	Data any
}

// Write writes the page as one file that needs no other.
func (p Page) Write(w io.Writer) error { return p.write(w, "") }

// ServeHTTP answers with the page. Its policy allows only the page's own scripts and
// style sheet, and requests to its own server.
func (p Page) ServeHTTP(w http.ResponseWriter, _ *http.Request) {
	nonce := rand.Text()
	var page bytes.Buffer
	if err := p.write(&page, nonce); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; script-src 'nonce-%s'; style-src 'nonce-%[1]s'; "+
		"connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'", nonce))
	_, _ = page.WriteTo(w) // it fails only if the browser has gone
}

func (p Page) write(w io.Writer, nonce string) error {
	styles := asset("shared/base.css") + string(p.Style)
	if p.Body == "" {
		styles += asset("shared/page.css")
	}
	var modules []byte
	if p.Script != "" {
		styles += asset("shared/board.css") + asset(p.Script+"/main.css")
		modules = importMap("shared", p.Script)
	}
	return shell().Execute(w, struct {
		Page
		Nonce     string
		Styles    template.CSS
		ImportMap template.HTML
	}{p, nonce, template.CSS(styles), template.HTML(modules)})
}

// shell is no variable, so that a program that writes no page links none of it.
func shell() *template.Template { return template.Must(template.ParseFS(files, "page.html")) }

// AddLinks returns a page that was written without Links, with those given.
func AddLinks(page []byte, links []Link) ([]byte, error) {
	body := regexp.MustCompile(`<body[^>]*>\n`).FindIndex(page)
	if body == nil {
		return nil, errors.New("it is no page that oneking wrote")
	}
	out := bytes.NewBuffer(bytes.Clone(page[:body[1]]))
	err := shell().ExecuteTemplate(out, "links", links)
	return append(out.Bytes(), page[body[1]:]...), err
}

// importMap gives each module of some folders a data: address that holds its text.
func importMap(folders ...string) []byte {
	imports := map[string]string{}
	for _, folder := range folders {
		paths, _ := fs.Glob(files, "assets/"+folder+"/*.js") // the pattern is well formed
		for _, path := range paths {
			name := strings.TrimPrefix(path, "assets/")
			source := asset(name) + "//# sourceURL=" + name // for the browser's debugger
			imports[name] = "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(source))
		}
	}
	text, _ := json.Marshal(map[string]any{"imports": imports}) // strings always encode
	return text
}

// asset returns a file in assets. It panics if there is none.
func asset(name string) string {
	data, err := files.ReadFile("assets/" + name)
	if err != nil {
		panic(err)
	}
	return string(data)
}
