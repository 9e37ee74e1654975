package browser

import (
	"context"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// Paper lays the page out for printing, as wide as A4 with margins of 12 mm. Letter is wider.
func (p *Page) Paper() {
	p.t.Helper()
	p.do("becoming paper", chromedp.EmulateViewport(703, 1000),
		chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Media: "print"})
			return err
		}))
}
