package script

// tree-sitter's Go binding crosses into C for each fact about each node, and back into Go for each
// malloc and free. Together that costs three times the parse itself, so this file goes round both.

/*
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These are from tree_sitter/api.h, which the binding links but does not export.
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
bool ts_tree_cursor_goto_first_child(void *), ts_tree_cursor_goto_next_sibling(void *), ts_tree_cursor_goto_parent(void *);
TSNode ts_tree_cursor_current_node(const void *);
uint16_t ts_tree_cursor_current_field_id(const void *), ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode), ts_node_end_byte(TSNode);

typedef struct { uint32_t depth, start, end; uint16_t kind, field; } visit;

// advance moves a cursor at some depth on through a tree, until that ends or there is no room for more visits.
static int advance(void *cursor, uint32_t depth, visit *visits, int room) {
	for (int count = 0; count < room; count++) {
		if (ts_tree_cursor_goto_first_child(cursor)) {
			depth++;
		} else for (; !ts_tree_cursor_goto_next_sibling(cursor); depth--) {
			if (!ts_tree_cursor_goto_parent(cursor)) return count;
		}
		TSNode node = ts_tree_cursor_current_node(cursor);
		visits[count] = (visit){depth, ts_node_start_byte(node), ts_node_end_byte(node), ts_node_symbol(node), ts_tree_cursor_current_field_id(cursor)};
	}
	return room;
}
*/
import "C"

import (
	"iter"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

func init() { C.ts_set_allocator(nil, nil, nil, nil) } // malloc and free, with no detour

// visit is a node of tree-sitter's, named or not. The root's children are at depth 1.
type visit struct{ depth, start, end, kind, field int }

// descendants yields the nodes beneath the root that a cursor is at, in source order.
func descendants(cursor *sitter.TreeCursor) iter.Seq[visit] {
	return func(yield func(visit) bool) {
		batch := make([]C.visit, 512)
		for count, depth := len(batch), C.uint32_t(0); count == len(batch); depth = batch[len(batch)-1].depth {
			count = int(C.advance(unsafe.Pointer(cursor), depth, &batch[0], C.int(len(batch)))) // a TreeCursor is just C's
			for _, v := range batch[:count] {
				if !yield(visit{int(v.depth), int(v.start), int(v.end), int(v.kind), int(v.field)}) {
					return
				}
			}
		}
	}
}
