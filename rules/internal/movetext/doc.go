// Package movetext splits text into words, and tells moves, move numbers and results by
// their shape alone. Packages rules and record share it, so that both read the same forms.
package movetext
