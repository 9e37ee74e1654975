// Package book reads, writes and probes opening books in YaneuraOu's text format:
//
//	#YANEURAOU-DB2016 1.00
//	# rules: standard
//	sfen lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1
//	2g2f 8c8d 35 6 120
//
// Each line after an sfen line is a move, the expected reply or "none", the
// value for the side to move, the search depth and a count of games. The rules
// are kept in a comment, so that other programs can read the file.
package book
