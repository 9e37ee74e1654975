// Package yield lets a long computation share a browser's worker.
//
// In WebAssembly, Go has one thread and preempts nothing. While a search runs there, no
// other request arrives, not even the one to stop it. On other systems the package does nothing.
package yield
