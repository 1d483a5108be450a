// The work in a frame of Rocks, and the speed of the IIGS model.
#include "bench.h"

#include "base/file.h"

static void play(const char *replay, const char *key, double must, double aim) {
    measurement run =
        run_blitsmith("run|rocks.po|--headless|--input|" SOURCE_DIR "/games/rocks/%s.replay", replay);
    double work = run_figure(&run, "work", key) / 1000;
    bool steady = run_figure(&run, "late_frames", NULL) + run_figure(&run, "flickered_frames", NULL) == 0;
    printf("  %-7s mean %5.2f ms, worst %5.2f ms; %s must be %.1f, aim %.1f: %s. %.0f times real speed\n",
           replay, run_figure(&run, "work", "mean") / 1000, run_figure(&run, "work", "max") / 1000, key, must,
           aim, verdict(work <= must && steady),
           run_figure(&run, "frames", NULL) * run_figure(&run, "budget", NULL) / 1e6 / run.seconds);
}

void bench_rocks(void) {
    bs_files files = {0};
    bs_buffer *disk = bs_files_add(&files, "rocks.po");
    if (bs_read_file(BUILD_DIR "/games/rocks/rocks.po", 1 << 20, disk, &(bs_diagnostics){0}))
        memset(disk->data + disk->size - 4096, 0, 4096); // no saved scores
    bs_files_write(&files, &(bs_diagnostics){0});
    bs_files_free(&files);
    puts("Rocks: work in a frame of 16.69 ms");
    play("stress", "max", 14.1, 11.1);
    play("win", "mean", 8.3, 8.3);
}
