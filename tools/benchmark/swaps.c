/* Preloaded into a program, logs the clock and the CPU time at each frame that it shows. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

void SDL_GL_SwapWindow(void *window) {
    static void (*swap)(void *);
    static FILE *log;
    if (!log) {
        Dl_info sdl; /* pygame brings its own SDL, which only its own modules can see. */
        dladdr(__builtin_return_address(0), &sdl);
        swap = dlsym(RTLD_NEXT, "SDL_GL_SwapWindow");
        if (!swap) swap = dlsym(dlopen(sdl.dli_fname, RTLD_LAZY), "SDL_GL_SwapWindow");
        log = fopen(getenv("SWAP_LOG"), "w");
    }
    swap(window);
    fprintf(log, "%f %f\n", seconds(CLOCK_MONOTONIC), seconds(CLOCK_PROCESS_CPUTIME_ID));
    fflush(log);
}
