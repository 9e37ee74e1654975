// Package arrowio writes and reads tables in Arrow's IPC formats.
//
// Writing uses the Arrow library. Reading is done here, for two reasons:
//
//   - The library's reader cannot skip a column. It decompresses them all, even
//     when the caller wants two small columns of a shard and not its moves.
//   - It allocates by whatever lengths a file states, so a damaged schema kills
//     the process, even when the library is given a capped allocator.
//
// This reader checks each length against the bytes that are really there, and
// never panics. The slot numbers in this package are those of Schema.fbs,
// Message.fbs and File.fbs in the Arrow format.
package arrowio
