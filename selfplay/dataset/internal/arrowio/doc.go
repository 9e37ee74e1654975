// Package arrowio writes and reads flat tables in Arrow's IPC formats.
//
// Writing is the Arrow library's work. Reading is done here, for two reasons:
// the library allocates by whatever lengths a file states, and it decompresses
// every column, where a reader of games wants two small ones beside a large one.
// The reader checks each length against the bytes that are really there, and
// never panics. The slot numbers in this package are those of Schema.fbs,
// Message.fbs and File.fbs in the Arrow format.
package arrowio
