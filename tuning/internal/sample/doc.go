// Package sample turns datasets and tables into the positions that a fit learns
// from: it filters them, holds some games out for validation, gives each
// position its expected result, and stores it compactly.
package sample
