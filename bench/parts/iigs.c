// The IIGS compiler against Mr Sprite, and its own time and memory.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/random.h"
#include "blitsmith/blitsmith.h"

#include <math.h>

enum { BODY_CYCLES, MICROSECONDS }; // among a routine's figures

typedef struct {
    const char *title, *option, *value;
    int figure;
    double must, aim;
} comparison;

static const comparison comparisons[] = {
    {"same palette", NULL, NULL, BODY_CYCLES, 0.87, 0.83},
    {"same palette", NULL, NULL, MICROSECONDS, 0.90, 0.85},
    {"--remap", "remap", NULL, BODY_CYCLES, 0.81, 0.77},
    {"--remap", "remap", NULL, MICROSECONDS, 0.86, 0.80},
    {"--background 0", "background", "0", BODY_CYCLES, 0.60, 0.55},
    {"--background 0", "background", "0", MICROSECONDS, 0.72, 0.65},
};

typedef struct {
    const comparison *test;
    bs_routine *routines; // by sprite; only their numbers last
} contest;

// Through the library, so that the sprites can be compiled side by side.
static void compile_sprite(void *context, size_t sprite, int worker) {
    (void)worker;
    const contest *each = context;
    char *path = bs_format("%s/sprites/%s.png", corpus_folder(), baseline_text(sprite, "sprite"));
    bs_job *job = bs_job_new();
    bs_job_add_input(job, path);
    bs_job_set(job, "target", "iigs");
    bs_job_set(job, "aligned", NULL);
    bs_job_set(job, "threads", "1");
    bs_job_set(job, "optimize", each->test->figure == BODY_CYCLES ? "cycles" : "time");
    if (each->test->option)
        bs_job_set(job, each->test->option, each->test->value);
    if (bs_job_run(job) != BS_OK) {
        fprintf(stderr, "benchmark: %s\n", bs_job_error(job));
        exit(1);
    }
    each->routines[sprite] = *bs_job_routine(job, 0);
    bs_job_free(job);
    free(path);
}

// After the last store come RTL (6), perhaps LDA # and TCS (5), and perhaps a REP (3).
static int closing_rep(const bs_routine *routine) {
    int rest = (int)routine->cycles - (int)routine->figures[BODY_CYCLES];
    return rest == 9 || rest == 14 ? 3 : 0;
}

static void compare(const comparison *test) {
    bool in_cycles = test->figure == BODY_CYCLES;
    double sum = 0, sum_with_rep = 0, worst = 0, count = (double)corpus_sprites();
    contest all = {test, bs_alloc(corpus_sprites(), sizeof(bs_routine))};
    bs_run_tasks(&(bs_workers){0}, "", corpus_sprites(), compile_sprite, &all);
    for (size_t i = 0; i < corpus_sprites(); i++) {
        double ours = all.routines[i].figures[test->figure],
               theirs = baseline(i, in_cycles ? "iigs_mrsprite_body_cycles" : "iigs_mrsprite_us");
        sum += log(ours / theirs);
        sum_with_rep += log((ours + closing_rep(&all.routines[i]) * (in_cycles ? 1 : 0.39)) / theirs);
        worst = fmax(worst, ours / theirs);
    }
    free(all.routines);
    double mean = exp(sum / count);
    printf("  %-15s %-13s %6.3f %6.3f %6.2f %6.2f %9.3f  %s\n", test->title,
           in_cycles ? "body_cycles" : "microseconds", mean, worst, test->must, test->aim,
           exp(sum_with_rep / count), verdict(mean <= test->must && worst <= 1));
}

// Runs of a few colours, with holes: every byte has work in it, and many have edges.
static void save_art(const char *path, int width, int height, int holes_percent) {
    bs_picture art = bs_picture_new(width, height);
    bs_random random = {1};
    art.indices = bs_alloc((size_t)width, (size_t)height);
    art.palette_size = 16;
    for (uint32_t i = 1; i < 16; i++)
        art.palette[i] = BS_OPAQUE | i * 0x111100;
    for (int i = 0, index = 1; i < width * height; i++) {
        if (bs_random_below(&random, 3) == 0)
            index = bs_random_below(&random, 100) < holes_percent ? 0 : 1 + bs_random_below(&random, 7);
        art.indices[i] = (uint8_t)index;
    }
    bs_files files = {0};
    bs_encode_png(&art, bs_files_add(&files, path));
    bs_files_write(&files, &(bs_diagnostics){0});
    bs_files_free(&files);
    bs_picture_free(&art);
}

static double report(const char *title, const char *arguments) {
    measurement run = run_blitsmith("compile|-t|iigs|--threads|1|-o|bench.s|%s", arguments);
    size_t routines = json_array_size(json_object_get(run.json, "routines"));
    printf("  %-38s %7.3f s %9.1f ms a routine %5.0f MB\n", title, run.seconds,
           run.seconds * 1000 / (double)routines, run.megabytes);
    return run.seconds;
}

static double total_microseconds(const measurement *run) {
    double total = 0;
    size_t i;
    const json_t *routine;
    json_array_foreach(json_object_get(run->json, "routines"), i, routine) total +=
        json_number_value(json_object_get(routine, "microseconds"));
    return total;
}

// BLITSMITH_RELEASE may name the program of an earlier release, to be given the same work.
static void time_sheet(void) {
    static const char command[] = "compile|-t|iigs|cast.png|--frame|16x16|-o|bench.s";
    const char *release = getenv("BLITSMITH_RELEASE");
    save_art("cast.png", 16 * 20, 16 * 15, 20);
    measurement ours = run_blitsmith(command);
    double our_code = total_microseconds(&ours);
    printf("  300 frames of 16x16: %.1f s of processor time\n", ours.processor_seconds);
    if (!release)
        return;
    use_program(release);
    measurement theirs = run_blitsmith(command);
    use_program(NULL);
    printf(
        "  that is %.2f of the release's %.1f s (must 0.5, aim 0.1), and the code takes %.4f of the time\n",
        ours.processor_seconds / theirs.processor_seconds, theirs.processor_seconds,
        our_code / total_microseconds(&theirs));
}

void bench_iigs(void) {
    if (corpus_sprites())
        printf("IIGS: ours over Mr Sprite's, on %zu sprites\n  %-15s %-13s %6s %6s %6s %6s %9s\n",
               corpus_sprites(), "case", "figure", "mean", "worst", "must", "aim", "with REP");
    for (size_t i = 0; i < BS_COUNT(comparisons) && corpus_sprites(); i++)
        compare(&comparisons[i]);

    puts("IIGS: compiling and proving, on one core (bounds: 1 s a routine, 20 ms at effort 0, 256 MB)");
    save_art("solid.png", 32, 32, 0);
    save_art("ragged.png", 32, 32, 20);
    save_art("sheet.png", 32, 320, 20);
    save_art("screen.png", 320, 200, 0);
    report("32x32, solid", "solid.png");
    double one = report("32x32, ragged", "ragged.png");
    report("32x32, ragged, --remap", "ragged.png|--remap");
    report("32x32, ragged, --effort 0", "ragged.png|--effort|0");
    double ten = report("ten such frames", "sheet.png|--frame|32x32");
    printf("  ten frames take %.1f times as long as one\n", ten / one);
    report("320x200", "screen.png");
    time_sheet();
}
