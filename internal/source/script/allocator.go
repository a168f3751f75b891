package script

// #include <stddef.h>
// void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
import "C"

// tree-sitter's Go binding has each malloc and free call back into Go, which doubles the time of a parse.
// It offers no way back to the library's default, so this calls the library's own setter.
func init() { C.ts_set_allocator(nil, nil, nil, nil) }
