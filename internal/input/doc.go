// Package input holds what every reader of people's files and arguments
// shares: errors that blame the input, text in the encodings that editors
// save, and suggestions for misspelt names.
package input
