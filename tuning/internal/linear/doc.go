// Package linear fits the linear evaluation by regularised logistic regression
// with L-BFGS. Weights here are in log-odds.
package linear
