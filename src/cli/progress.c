#include "base/system.h"
#include "cli/cli.h"

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.05
#define LOG_SECONDS 3.0

cli_progress cli_progress_start(const char *subject) {
    double now = bs_seconds();
    return (cli_progress){.subject = subject, .started = now, .drawn = now};
}

// Each report is one write, so those of two threads do not mix.
void cli_progress_report(void *progress, const char *stage, size_t done, size_t total) {
    static const char full[] = "##############################";
    cli_progress *bar = progress;
    double now = bs_seconds();
    if (now - bar->started < QUIET_SECONDS || now - bar->drawn < REDRAW_SECONDS)
        return;
    if (bs_is_terminal(stderr)) {
        int width = (int)strlen(full), filled = (int)(done * (size_t)width / total);
        fprintf(stderr, "\r[%-*.*s] %zu/%zu %s %s\033[K", width, filled, full, done, total, stage,
                bar->subject ? bar->subject : "");
        bar->drawn = now;
        bar->visible = true;
    } else if (bar->subject && now - bar->drawn >= LOG_SECONDS) {
        fprintf(stderr, "%s: %zu/%zu %s\n", bar->subject, done, total, stage);
        bar->drawn = now;
    }
}

void cli_progress_clear(const cli_progress *progress) {
    if (progress->visible)
        fputs("\r\033[K", stderr);
}
