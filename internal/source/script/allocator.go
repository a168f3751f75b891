package script

/*
#include <stddef.h>
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
*/
import "C"

// tree-sitter's binding sends each malloc and free through Go and back to C, which is a third of
// the time of a parse. This restores the library's own allocator, which is the same one.
func init() { C.ts_set_allocator(nil, nil, nil, nil) }
