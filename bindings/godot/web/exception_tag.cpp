// WebAssembly throws and catches by a tag. A side module would import this one, but Godot is built
// without exceptions and has none to give.
#if defined(__wasm__)
asm(".tagtype __cpp_exception i32\n"
    ".globl __cpp_exception\n"
    ".hidden __cpp_exception\n"
    "__cpp_exception:\n");
#endif
