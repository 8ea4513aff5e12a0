// Package magic finds multipliers that hash a fixed set of keys into a small table, with one
// multiplication and one shift.
//
// [Search] makes one overlapped table for a board's sliding pieces, and [SearchKeys] a table for
// any integers or strings. A [Table] can be stored as JSON, verified, drawn, and written as Go, C or Rust.
// A [Target] counts or lists the multipliers that are valid for one set of keys.
//
// A multiplier is valid when keys with different values never share a slot. Keys with equal
// values may, and good multipliers make many of them do so.
package magic
