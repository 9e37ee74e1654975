package board

import (
	"regexp"
	"strings"

	"github.com/onekingshogi/oneking/analysis/web"
)

var (
	importLine = regexp.MustCompile(`(?m)^import \{.*\} from '(.+)';\r?\n`)
	exportWord = regexp.MustCompile(`(?m)^export `)
)

// File returns a file under web/. It panics if there is none.
func File(name string) string {
	return web.Asset(strings.Replace(name, "report.css", "main.css", 1))
}

// Script joins a module under web/ and all that it imports into one module, since
// a page that is a single file cannot import. The modules then share a scope, so
// their top-level names must differ, and each import is one line without "as".
func Script(entry string) string {
	var script strings.Builder
	added := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if added[name] {
			return
		}
		added[name] = true
		source := File(name)
		for _, line := range importLine.FindAllStringSubmatch(source, -1) {
			add(line[1])
		}
		script.WriteString("// " + name + "\n")
		script.WriteString(exportWord.ReplaceAllString(importLine.ReplaceAllString(source, ""), ""))
	}
	add(entry)
	return script.String()
}
