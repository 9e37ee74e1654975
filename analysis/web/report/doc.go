// Package report presents results: as an HTML page that works offline, as JSON beside
// it, and as a few lines for a terminal.
//
// [Write] makes a balance report in a folder of its own. The Publish functions add a page
// to the folder of a study, a tournament, an SPSA run or a diagnosis. Each page is a
// template in templates/, and a type whose methods give that template its data.
package report
