// Scrolling on the IIGS: levels panned from end to end by their demo disks, and the compiler's time and
// memory.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"

enum { VIEW_WIDTH = 320, VIEW_HEIGHT = 192, STEP = 2, LONGER = 10 };

#define OPTIONS "-t|iigs|--map|--view|320x192|--scroll|2,0"

// The mean number of the screen's bytes that differ from one view to the next.
static double changed_bytes(const bs_picture *level, int steps) {
    double total = 0;
    for (int x = STEP; x < level->width; x += 2) {
        int first_step = BS_MAX(1, (x - VIEW_WIDTH) / STEP + 1), last_step = BS_MIN(steps, x / STEP);
        for (int y = 0; y < VIEW_HEIGHT; y++) {
            const uint32_t *pixel = &level->pixels[y * level->width + x];
            if (pixel[0] != pixel[-STEP] || pixel[1] != pixel[1 - STEP])
                total += last_step - first_step + 1;
        }
    }
    return total / steps;
}

static void save_longer(const bs_picture *level, const char *path) {
    bs_picture longer = bs_picture_new(LONGER * level->width, level->height);
    for (int y = 0; y < longer.height; y++)
        for (int x = 0; x < longer.width; x++)
            longer.pixels[y * longer.width + x] = level->pixels[y * level->width + x % level->width];
    bs_files files = {0};
    bs_encode_png(&longer, bs_files_add(&files, path));
    bs_files_write(&files, &(bs_diagnostics){0});
    bs_files_free(&files);
    bs_picture_free(&longer);
}

// The strongest plain way: the first view, compiled as one picture.
static double redraw_time(const char *path) {
    measurement run = run_blitsmith("compile|-t|iigs|%s|--crop|0,0,320,192|--aligned|--effort|0", path);
    return first_routine(&run, "microseconds");
}

static void pan(const char *path, const bs_picture *level, const char *options, bool has_bounds) {
    int steps = (level->width - VIEW_WIDTH) / STEP;
    measurement run = run_blitsmith("compile|" OPTIONS "|%s%s|--demo|level.po", path, options);
    double kilobytes = run_figure(&run, "bytes", NULL) / 1024, changed = changed_bytes(level, steps);
    run = run_blitsmith("run|level.po|--headless|--frames|%d", 3 * steps + 60);
    double mean = run_figure(&run, "work", "mean");
    printf("    %5.1f KB: mean step %5.2f ms, worst %5.2f ms; %.2f us for each of %.0f changed bytes",
           kilobytes, mean / 1000, run_figure(&run, "work", "max") / 1000, mean / changed, changed);
    if (has_bounds)
        printf("; must be 3.2 and 128 KB, aim 2.4 and 48: %s",
               verdict(mean / changed <= 3.2 && kilobytes <= 128));
    putchar('\n');
}

static void time_compiler(const char *path, const bs_picture *level) {
    save_longer(level, "longer.png");
    measurement once = run_blitsmith("compile|" OPTIONS "|%s|--threads|2|-o|level.s", path);
    measurement longer = run_blitsmith("compile|" OPTIONS "|longer.png|--threads|2|-o|longer.s");
    printf("    compiled in %.2f s of processor time and %.0f MB (must be 60 and 512); ten times as long, in "
           "%.1f times that "
           "(must be 3) and %.0f MB\n",
           once.processor_seconds, once.megabytes, longer.processor_seconds / once.processor_seconds,
           longer.megabytes);
}

void bench_scroll(void) {
    static const char *const names[] = {"meadow", "hallway", "caves"};
    if (!corpus_sprites())
        return;
    puts("IIGS levels, panned by 2 pixels with a view of 320x192: as by default, and with --max-bytes 49000");
    for (size_t i = 0; i < BS_COUNT(names); i++) {
        char *path = bs_format("%s/levels/%s.png", corpus_folder(), names[i]);
        bs_picture level;
        if (!bs_read_picture(path, &level, &(bs_diagnostics){0})) {
            fprintf(stderr, "benchmark: cannot read %s\n", path);
            exit(1);
        }
        printf("  %s: a compiled redraw takes %.1f ms\n", names[i], redraw_time(path) / 1000);
        pan(path, &level, "", true);
        pan(path, &level, "|--max-bytes|49000", false);
        time_compiler(path, &level);
        bs_picture_free(&level);
        free(path);
    }
}
