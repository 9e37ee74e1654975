// Package page makes a page of the board's scripts and some data: one file that works offline.
package page

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"

	"github.com/onekingshogi/oneking/analysis/internal/board"
)

//go:embed page.html
var pageText string

var pageTemplate = template.Must(template.New("").Parse(pageText))

// Page is a page to write.
type Page struct {
	Title string
	// Folder is the one among the board's files that has the page's main.js and main.css.
	Folder string
	// Data becomes the JSON in the element #page-data.
	Data any
}

// Style returns the page's style sheet.
func (p Page) Style() template.CSS {
	return template.CSS(board.File("shared/base.css") + board.File("shared/page.css") + board.File("shared/board.css") + board.File(p.Folder+"/main.css"))
}

// Script returns the page's script.
func (p Page) Script() template.JS { return template.JS(board.Script(p.Folder + "/main.js")) }

// Write writes the page.
func (p Page) Write(w io.Writer) error { return pageTemplate.Execute(w, p) }

// Policy returns a Content-Security-Policy that allows the page's own script and style, and no more.
func (p Page) Policy() string {
	return fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
		hashSource(string(p.Script())), hashSource(string(p.Style())))
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
