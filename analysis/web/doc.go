// Package web is the shell of every page: the reports, a review, the problems
// and the served board. A [Page] is one file that works offline.
//
// The folder assets has the board's scripts and styles: shared, and one folder
// for each kind of page. The scripts are plain JavaScript modules, which a page
// carries in an import map. They import each other by folder and name, as in
// 'shared/dom.js', because a module inside a page has no address to be relative to.
package web
