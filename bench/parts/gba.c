// The GBA compiler against unrolled code and DMA, its scrolling, and the least job of each target.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/process.h"
#include "base/random.h"
#include "base/text.h"
#include "project/job.h"

#include <math.h>

// The baselines leave out the return.
enum { RETURN = 3 };

// Compiles `count` of the corpus's sprites in one call, and gives their routines.
static const json_t *compile_sprites(size_t first, size_t count, const char *options) {
    bs_buffer files = {0};
    for (size_t i = first; i < first + count; i++)
        bs_buffer_printf(&files, "%s/sprites/%s.png|", corpus_folder(), baseline_text(i, "sprite"));
    measurement run = run_blitsmith("compile|-t|gba|%s--aligned|%s", bs_buffer_text(&files), options);
    bs_buffer_free(&files);
    return json_object_get(run.json, "routines");
}

// The sprites of a call share IWRAM and a palette. Those that use neither can go in a larger `batch`.
static void compare(const char *title, const char *options, size_t batch, bool is_bound) {
    static const char *const rivals[] = {"gba_unrolled_cycles", "gba_span_dma_cycles", "gba_key_loop_cycles"};
    double sums[BS_COUNT(rivals)] = {0}, from_address = 0, worst = 0, count = (double)corpus_sprites();
    const json_t *routines = NULL;
    for (size_t i = 0; i < corpus_sprites(); i++) {
        if (i % batch == 0)
            routines = compile_sprites(i, BS_MIN(batch, corpus_sprites() - i), options);
        const json_t *routine = json_array_get(routines, i % batch);
        double ours = json_number_value(json_object_get(routine, "cycles"));
        double unrolled = baseline(i, rivals[0]) + RETURN;
        for (size_t j = 0; j < BS_COUNT(rivals); j++)
            sums[j] += log(ours / (baseline(i, rivals[j]) + RETURN));
        from_address += log(json_number_value(json_object_get(routine, "from_address_cycles")) / unrolled);
        worst = fmax(worst, ours / unrolled);
    }
    double mean = exp(sums[0] / count);
    printf("  %-34s %6.3f %6.2f %12.3f %8.1fx %8.1fx  %s\n", title, mean, worst, exp(from_address / count),
           exp(-sums[1] / count), exp(-sums[2] / count), is_bound ? verdict(mean <= 0.85 && worst <= 1) : "");
}

// Each pixel is any of the colours, which leaves nothing for the search to find but chance.
static void save_tile(int width, int height, int colours) {
    bs_picture tile = bs_picture_new(width, height);
    bs_random random = {1};
    uint32_t palette[8];
    for (size_t i = 0; i < BS_COUNT(palette); i++)
        palette[i] = BS_OPAQUE | ((uint32_t)bs_random_next(&random) & 0xF8F8F8);
    for (size_t i = 0; i < bs_picture_pixels(&tile); i++)
        tile.pixels[i] = palette[bs_random_below(&random, colours)];
    bs_files files = {0};
    bs_encode_png(&tile, bs_files_add(&files, "tile.png"));
    bs_files_write(&files, &(bs_diagnostics){0});
    bs_files_free(&files);
    bs_picture_free(&tile);
}

static json_t *profile_rivals(void) {
    bs_strings words = {0};
    bs_strings_add(&words, BUILD_DIR "/blitsmith");
    bs_add_words(&words, "build --quiet -o rivals");
    bs_strings_add(&words, SOURCE_DIR "/bench/gba_rivals");
    bs_await_program(bs_start_program(&words, ".", false)); // a failure ends the benchmark below
    bs_strings_free(&words);
    return json_incref(run_blitsmith("profile|rivals/rivals.gba|--frames|20").json);
}

static double cycles_of(const json_t *profile, const char *name) {
    const json_t *symbols = json_object_get(profile, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(symbols, i), "name")), name) == 0)
            return json_number_value(
                json_object_get(json_object_get(json_array_get(symbols, i), "call"), "min"));
    return NAN;
}

static double rival(const json_t *profile, int bits, int width) {
    char name[32];
    snprintf(name, sizeof name, "dma%d_%d", bits, width);
    return cycles_of(profile, name);
}

static void compare_tile(const json_t *profile, int width, int height, int colours, int effort) {
    save_tile(width, height, colours);
    measurement run =
        run_blitsmith("compile|-t|gba|tile.png|--aligned|--iwram|0|--effort|%d", BS_MIN(effort, 1));
    double in_rom = first_routine(&run, "cycles"), dma16 = rival(profile, 16, width);
    run = run_blitsmith("compile|-t|gba|tile.png|--aligned|--threads|1|--effort|%d", effort);
    double ours = first_routine(&run, "cycles");
    printf("  %3dx%-3d %7d %6d %7.0f %7.0f %7.0f %7.0f %5.2f s %3.0f MB", width, height, colours, effort,
           ours, in_rom, dma16, rival(profile, 32, width), run.seconds, run.megabytes);
    if (width == 32)
        printf("  %.2f times DMA16, which must be 2.3: %s", dma16 / ours, verdict(dma16 >= 2.3 * ours));
    if (colours == 1)
        printf("  must be at most 40000: %s", verdict(ours <= 40000));
    printf("\n");
}

static void compare_tiles(const json_t *profile) {
    printf("GBA: opaque pictures, in cycles, and the compiler on one core\n  %-7s %7s %6s %7s %7s %7s %7s\n",
           "size", "colours", "effort", "IWRAM", "ROM", "DMA16", "DMA32");
    compare_tile(profile, 16, 16, 8, BS_DEFAULT_EFFORT);
    compare_tile(profile, 32, 32, 8, BS_DEFAULT_EFFORT);
    compare_tile(profile, 64, 64, 8, 2);
    compare_tile(profile, 240, 160, 1, 0);
}

static int steps_across(const char *level) {
    char *path = bs_format("%s/levels/%s.png", corpus_folder(), level);
    bs_picture picture = {0};
    bs_read_picture(path, &picture, &(bs_diagnostics){0}); // the compiler has just read it
    int steps = (picture.width - 240) / 2;
    bs_picture_free(&picture);
    free(path);
    return steps;
}

// The demo's passes, from one end of the level to the other.
static void pan(const char *level, const char *title, const char *options, bool is_bound) {
    measurement run =
        run_blitsmith("compile|-t|gba|%s/levels/%s.png|--map|--view|240x160|--scroll|2,0|--demo|pan.gba|%s",
                      corpus_folder(), level, options);
    const json_t *draw = json_array_get(json_object_get(run.json, "routines"), 1);
    double redraw = json_number_value(json_object_get(draw, "cycles"));
    double kilobytes = run_figure(&run, "bytes", NULL) / 1024;
    double seconds = run.seconds;
    run = run_blitsmith("run|pan.gba|--headless|--frames|%d", steps_across(level));
    double worst = run_figure(&run, "work", "max"), torn = run_figure(&run, "torn_frames", NULL);
    printf("  %-8s %-24s %6.0f %6.0f %4.0f %7.0f %4.0f %6.1f s  %s\n", level, title,
           run_figure(&run, "work", "mean"), worst, torn, redraw, kilobytes, seconds,
           is_bound ? verdict(worst <= 120000 && torn == 0) : "");
}

static void compare_scrolling(const json_t *profile) {
    static const char *const levels[] = {"meadow", "hallway", "caves"};
    printf("GBA: levels panned by 2 pixels, view 240x160, in cycles a step (the worst must be 120000, aim "
           "70000). "
           "Shifting mode 3's screen by DMA takes %.0f\n  %-8s %-24s %6s %6s %4s %7s %4s %8s\n",
           cycles_of(profile, "shift32_240"), "level", "case", "mean", "worst", "torn", "redraw", "KB",
           "compiled");
    for (size_t i = 0; i < BS_COUNT(levels); i++) {
        pan(levels[i], "mode 3", "--mode|3", true);
        pan(levels[i], "mode 4, effort 3", "--mode|4|--effort|3", false);
    }
}

static void time_jobs(void) {
    puts("The whole of a least job, best of 5 (bound: 30 ms)");
    save_tile(1, 1, 1);
    bs_files files = {0};
    bs_buffer_printf(
        bs_files_add(&files, "line.svg"),
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path d='M1 1H8' stroke='red'/></svg>");
    bs_files_write(&files, &(bs_diagnostics){0});
    bs_files_free(&files);
    for (const bs_target *const *target = bs_targets; *target; target++) {
        const char *art = bs_find_option(*target, "transparent") ? "tile.png" : "line.svg";
        double best = INFINITY;
        for (int run = 0; run < 5; run++)
            best = fmin(best, run_blitsmith("compile|-t|%s|%s|--effort|0", (*target)->name, art).seconds);
        printf("  %-8s %5.1f ms\n", (*target)->name, 1000 * best);
    }
}

void bench_gba(void) {
    if (corpus_sprites()) {
        printf("GBA: ours over unrolled LDM and STM in mode 3, on %zu sprites (must be 0.85, aim 0.70); and "
               "times faster than the rest\n  %-34s %6s %6s %12s %9s %9s\n",
               corpus_sprites(), "case", "mean", "worst", "from address", "span DMA", "key loop");
        compare("mode 3, IWRAM", "", 1, true);
        compare("mode 3, ROM, effort 1", "--iwram|0|--effort|1", 32, false);
        compare("mode 4, IWRAM, --remap, effort 1", "--mode|4|--remap|--effort|1", 1, false);
    }
    json_t *profile = profile_rivals();
    compare_tiles(profile);
    if (corpus_sprites())
        compare_scrolling(profile);
    json_decref(profile);
    time_jobs();
}
