// Package release holds only tests: that what users built on or stored with an earlier release still
// works, and that the tree has the layout of docs/architecture.md.
//
// The tests drive the built commands and the public packages, so that they outlast changes inside.
// A failure means that a promise is broken. Mend the program, and leave the files in testdata alone.
package release
