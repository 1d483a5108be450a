// The GBA compiler against unrolled code and DMA, and what libmgba costs the other targets.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/process.h"
#include "base/random.h"
#include "base/text.h"

#include <math.h>

// The baselines leave out the return.
enum { RETURN = 3, REFERENCE_DMA16_32 = 3962 };

static void compare(const char *title, const char *options, bool is_bound) {
    static const char *const rivals[] = {"gba_unrolled_cycles", "gba_span_dma_cycles", "gba_key_loop_cycles"};
    double sums[BS_COUNT(rivals)] = {0}, from_address = 0, worst = 0, count = (double)corpus_sprites();
    for (size_t i = 0; i < corpus_sprites(); i++) {
        measurement run = run_blitsmith("compile|-t|gba|%s/sprites/%s.png|--aligned|%s", corpus_folder(),
                                        baseline_text(i, "sprite"), options);
        double ours = first_routine(&run, "cycles"), unrolled = baseline(i, rivals[0]) + RETURN;
        for (size_t j = 0; j < BS_COUNT(rivals); j++)
            sums[j] += log(ours / (baseline(i, rivals[j]) + RETURN));
        from_address += log(first_routine(&run, "from_address_cycles") / unrolled);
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

static double rival(const json_t *profile, int bits, int width) {
    char name[32];
    snprintf(name, sizeof name, "dma%d_%d", bits, width);
    const json_t *symbols = json_object_get(profile, "symbols");
    for (size_t i = 0; i < json_array_size(symbols); i++)
        if (strcmp(json_string_value(json_object_get(json_array_get(symbols, i), "name")), name) == 0)
            return json_number_value(
                json_object_get(json_object_get(json_array_get(symbols, i), "call"), "min"));
    return NAN;
}

static double compile_tile(const char *options) {
    measurement run = run_blitsmith("compile|-t|gba|tile.png|--aligned|%s", options);
    return first_routine(&run, "cycles");
}

static void compare_tiles(void) {
    json_t *profile = profile_rivals();
    printf("GBA: opaque pictures, in cycles\n  %-18s %8s %8s %8s %8s\n", "", "IWRAM", "ROM", "DMA16",
           "DMA32");
    for (int size = 16; size <= 128; size *= 2) {
        bool fills = size == 128;
        int width = fills ? 240 : size;
        save_tile(width, fills ? 160 : size, fills ? 1 : 8);
        double ours = compile_tile(fills ? "--effort|0" : ""), dma16 = rival(profile, 16, width);
        printf("  %3d wide, %-10s %6.0f %8.0f %8.0f %8.0f", width, fills ? "a fill" : "8 colours", ours,
               compile_tile("--iwram|0|--effort|2"), dma16, rival(profile, 32, width));
        if (size == 32)
            printf("  %.2f times DMA16, or %.2f times its reference %d; must be 2.3: %s", dma16 / ours,
                   REFERENCE_DMA16_32 / ours, REFERENCE_DMA16_32,
                   verdict(dma16 >= 2.3 * ours && REFERENCE_DMA16_32 >= 2.3 * ours));
        if (fills)
            printf("  must be at most 40000: %s", verdict(ours <= 40000));
        printf("\n");
    }
    json_decref(profile);
}

static void time_jobs(void) {
    static const char *const targets[] = {"iigs", "easy68k", "gba"};
    puts("The whole job of compiling one pixel, best of 5 (bound: 30 ms, but for the GBA, which loads "
         "libmgba)");
    save_tile(1, 1, 1);
    for (size_t i = 0; i < BS_COUNT(targets); i++) {
        double best = INFINITY;
        for (int run = 0; run < 5; run++)
            best = fmin(best, run_blitsmith("compile|-t|%s|tile.png|--effort|0", targets[i]).seconds);
        printf("  %-8s %5.1f ms\n", targets[i], 1000 * best);
    }
    save_tile(32, 32, 8);
    for (int effort = 0; effort <= 5; effort += 5) {
        measurement run = run_blitsmith("compile|-t|gba|tile.png|--aligned|--threads|1|--effort|%d", effort);
        printf("  gba, a 32x32 routine at effort %d: %.2f s, %.0f MB\n", effort, run.seconds, run.megabytes);
    }
}

void bench_gba(void) {
    if (corpus_sprites()) {
        printf("GBA: ours over unrolled LDM and STM in mode 3, on %zu sprites (must be 0.85, aim 0.70); and "
               "times faster than the rest\n  %-34s %6s %6s %12s %9s %9s\n",
               corpus_sprites(), "case", "mean", "worst", "from address", "span DMA", "key loop");
        compare("mode 3, IWRAM", "", true);
        compare("mode 3, ROM, effort 2", "--iwram|0|--effort|2", false);
        compare("mode 4, IWRAM, --remap, effort 2", "--mode|4|--remap|--effort|2", false);
    }
    compare_tiles();
    time_jobs();
}
