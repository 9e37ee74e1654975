package main

import (
	"bytes"
	_ "embed"
	"encoding/base64"
	"errors"
	"fmt"
	"html/template"
	"mime"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/onekingshogi/oneking/analysis/web"
)

//go:embed docs.css
var docsStyle string

// The docs are the project's own, and size their diagrams with HTML.
var markdown = goldmark.New(goldmark.WithExtensions(extension.Table),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()), goldmark.WithRendererOptions(html.WithUnsafe()))

// These match the rendered page, in whose text a quote or an angle bracket is escaped.
var (
	imageSource = regexp.MustCompile(`<img src="[^"]*`)
	pageLink    = regexp.MustCompile(`<a href="([\w-]+)\.md`)
	// repositoryLink leads out of the docs, to a file that the site does not have.
	repositoryLink = regexp.MustCompile(`<a href="\.\./[^>]*>(.*?)</a>`)
)

// docPages renders every page of the docs, since the findings link to the others.
func docPages(dir string) (files, error) {
	paths, err := filepath.Glob(filepath.Join(dir, "*.md"))
	if err != nil {
		return nil, err
	}
	f := files{}
	for _, path := range paths {
		page, err := docPage(path)
		if err == nil {
			err = f.addPage(strings.TrimSuffix(filepath.Base(path), ".md")+".html", page)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return f, nil
}

func docPage(path string) (web.Page, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return web.Page{}, err
	}
	var rendered bytes.Buffer
	err = markdown.Convert(source, &rendered)
	body := pageLink.ReplaceAllString(rendered.String(), `<a href="$1.html`)
	body = repositoryLink.ReplaceAllString(body, "$1")
	body = imageSource.ReplaceAllStringFunc(body, func(tag string) string {
		start, name, _ := strings.Cut(tag, `"`)
		picture, readErr := os.ReadFile(filepath.Join(filepath.Dir(path), name))
		err = errors.Join(err, readErr)
		return start + `"data:` + mime.TypeByExtension(filepath.Ext(name)) + ";base64," + base64.StdEncoding.EncodeToString(picture)
	})
	heading, _, _ := strings.Cut(string(source), "\n")
	page := web.Page{Title: strings.TrimLeft(heading, "# "), Body: template.HTML(body), Style: template.CSS(docsStyle)}
	for _, link := range links {
		page.Links = append(page.Links, web.Link{Text: link.Text, Address: "../" + link.Address})
	}
	return page, err
}
