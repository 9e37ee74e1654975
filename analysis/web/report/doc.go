// Package report presents the numbers of package analysis: as one HTML page that
// works offline, as JSON, and as a few lines for a terminal.
package report
