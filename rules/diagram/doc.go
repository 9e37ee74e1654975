// Package diagram draws a position: as text, or as an SVG picture in the look of the
// board that `oneking serve` shows.
package diagram
