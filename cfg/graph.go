// Package cfg turns Python statements into control-flow graphs, and solves data-flow problems on them.
//
// Not modelled: branches inside an expression, an exception in the middle of a statement (a handler
// is reached from before and after each), and a context manager that swallows an exception.
package cfg

import "nbcheck/frontend"

// Graph is the control flow of one body of code. A def or a class in it is a single step.
//
// Blocks stand in source order, from the entry to the exit. Every edge leads to a later block,
// except one for each loop: from the last block of its body back to its head.
type Graph struct{ Blocks []*Block }

// Exit returns the block that a return, or the end of the code, leads to. An uncaught exception leads nowhere.
func (g *Graph) Exit() *Block { return g.Blocks[len(g.Blocks)-1] }

// Block is a run of steps with a choice at its end.
type Block struct {
	Index int

	// Steps are simple statements, and the heads of compound ones: a *For evaluates its iterable, a *With
	// its items, a *Match its subject, and a *Handler binds its exception.
	Steps []frontend.Node

	// Branch chooses Succs[0] if it succeeds and Succs[1] if not. It is an Expr to test, a *For that takes
	// its next item, or a *Case. Without a Branch, any successor can follow.
	Branch frontend.Node

	Succs, Preds []*Block
	Tried        bool // it is in a try statement
	Loop         bool // the block is the head of a loop
}
