#include "base/system.h"
#include "cli/cli.h"

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.05

cli_progress cli_progress_start(void) {
    return (cli_progress){.started = bs_seconds()};
}

void cli_progress_report(void *progress, const char *stage, size_t done, size_t total) {
    static const char full[] = "##############################";
    cli_progress *bar = progress;
    double now = bs_seconds();
    if (now - bar->started < QUIET_SECONDS || now - bar->drawn < REDRAW_SECONDS || !bs_is_terminal(stderr))
        return;
    int width = (int)strlen(full);
    fprintf(stderr, "\r[%-*.*s] %zu/%zu %s\033[K", width, (int)(done * (size_t)width / total), full, done,
            total, stage);
    bar->drawn = now;
    bar->visible = true;
}

void cli_progress_clear(const cli_progress *progress) {
    if (progress->visible)
        fputs("\r\033[K", stderr);
}
