//go:build firefox

package web

import (
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/browser"
)

// .ci/checks/firefox runs this.
func TestSavedPageWorksOfflineInFirefox(t *testing.T) {
	f := browser.OpenFirefox(t, savedPage(t))
	f.Shows("#desk", markup)
	f.Shows("[data-on='1c']", "")
}
