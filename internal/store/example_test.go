package store_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/store"
)

func Example() {
	dir, err := os.MkdirTemp("", "report")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	folder, err := store.Claim(dir, "report")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = folder.Unlock() }()
	if err := store.WriteFile(filepath.Join(dir, "report.json"), []byte("{}")); err != nil {
		log.Fatal(err)
	}

	_, err = store.Claim(dir, "report")
	fmt.Println("a second writer is refused:", err != nil)
	// Output: a second writer is refused: true
}
