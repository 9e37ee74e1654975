// Site writes the static site: the board, the problems, an atlas and the docs. It is the
// last step of scripts/site, which builds what it is given.
//
//	site DIR ENGINE.wasm wasm_exec.js ATLAS DOCS
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/analysis/problems"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/analysis/web/server"
	"github.com/onekingshogi/oneking/internal/store"
)

//go:embed worker.js
var workerScript []byte

// links name whole files, since not every host serves a folder's index.
var links = []web.Link{
	{Text: "Board", Address: "index.html"}, {Text: "Problems", Address: "problems.html"},
	{Text: "Atlas", Address: "atlas.html"}, {Text: "Findings", Address: "docs/findings.html"},
}

// files holds a folder's content by name.
type files map[string][]byte

func main() {
	log.SetFlags(0)
	if len(os.Args) != 6 {
		log.Fatal("run scripts/site DIR")
	}
	dir := os.Args[1]
	top, topErr := topFiles(os.Args[2], os.Args[3], os.Args[4])
	docs, docsErr := docPages(os.Args[5])
	if err := errors.Join(topErr, docsErr); err != nil {
		log.Fatal(err)
	}
	if err := top.write(dir); err != nil {
		log.Fatal(err)
	}
	if err := docs.write(filepath.Join(dir, "docs")); err != nil {
		log.Fatal(err)
	}
}

func topFiles(wasm, runtime, atlas string) (f files, err error) {
	f = files{}
	// A host might serve a name that ends in .gz as an encoding, and the browser would unpack it twice.
	for name, path := range map[string]string{
		"engine.bin": wasm, "worker.js": runtime, "atlas.html": filepath.Join(atlas, "index.html"),
		"atlas.json": filepath.Join(atlas, "atlas.json"), "openings.csv": filepath.Join(atlas, "openings.csv"),
	} {
		if f[name], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	if f["atlas.html"], err = web.AddLinks(f["atlas.html"], links); err != nil {
		return nil, fmt.Errorf("the atlas's page: %w", err)
	}
	f["worker.js"] = append(f["worker.js"], workerScript...)
	if f["engine.bin"], err = compress(f["engine.bin"]); err != nil {
		return nil, err
	}

	board := server.Page(links[1:]...)
	board.Data = map[string]any{"worker": f.versioned("worker.js"), "engine": f.versioned("engine.bin"), "bytes": len(f["engine.bin"])}
	puzzles, err := problems.BuiltinPage()
	if err != nil {
		return nil, err
	}
	puzzles.Links = links
	return f, errors.Join(f.addPage("index.html", board), f.addPage("problems.html", puzzles))
}

func compress(data []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(data)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// versioned returns an address that changes with the file, so that no cache pairs an old
// engine with a new page.
func (f files) versioned(name string) string {
	return fmt.Sprintf("%s?%.6x", name, sha256.Sum256(f[name]))
}

func (f files) addPage(name string, p web.Page) error {
	var page bytes.Buffer
	err := p.Write(&page)
	f[name] = page.Bytes()
	return err
}

func (f files) write(dir string) error {
	names := slices.Sorted(maps.Keys(f))
	folder, err := store.Claim(dir, "site", names...)
	if err != nil {
		return err
	}
	for _, name := range names {
		err = errors.Join(err, folder.WriteFile(name, f[name]))
	}
	return errors.Join(err, folder.Unlock())
}
