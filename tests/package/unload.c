/* Loads the C library, uses its threads and its exceptions, and unloads it, as an editor does. No
 * handler of the library's may be left to run at the exit. */
#include <stdio.h>

#include "throng/throng.h"

#ifdef _WIN32
#include <windows.h>
#define dlopen(path, mode) LoadLibraryA(path)
#define dlsym GetProcAddress
#define dlclose FreeLibrary
#else
#include <dlfcn.h>
#endif

#define CALL(function, ...) ((__typeof__(function)*)dlsym(library, #function))(__VA_ARGS__)

int main(int argc, char** argv) {
    void* library = dlopen(argv[argc - 1], RTLD_NOW);
    if (library == NULL) return 1;
    const throng_executor_options three = {sizeof three, 3, NULL, NULL};
    const throng_grid_options map = {.struct_size = sizeof map, .width = 8, .height = 8};
    throng_colony_options options = {.struct_size = sizeof options};
    throng_grid* grid = NULL;
    throng_colony* colony = NULL;
    CALL(throng_executor_create, &three, &options.executor);
    CALL(throng_grid_create, &map, &grid);
    options.grid = grid;
    CALL(throng_colony_create, &options, &colony);
    if (CALL(throng_colony_submit, colony, "no_such_table", NULL, 0) != THRONG_INVALID_ARGUMENT)
        return 1;
    CALL(throng_destroy, colony);
    CALL(throng_destroy, grid);
    CALL(throng_destroy, options.executor);
    dlclose(library);
    puts("unloaded");
    return 0;
}
