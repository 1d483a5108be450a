// A starter gains a sheet of 300 frames, and then one pixel of that changes. Times are the host's, so a miss
// does not fail the benchmark.
//
// The cache is filled at --effort 0, since the default would take minutes. A rebuild searches only the
// changed frame, and proves, assembles and links all, so at the default effort it takes the last column's
// time longer. BLITSMITH_EFFORT=5 measures that directly.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/process.h"
#include "base/random.h"
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"

#include <sys/resource.h>

enum { SIDE = 16, COLUMNS = 20, ROWS = 15, BLOBS = 5, EDITS = 3 };

typedef struct {
    double wall, processor;
} duration;

static void require(bool good, const char *what) {
    if (!good) {
        fprintf(stderr, "benchmark: %s failed\n", what);
        exit(1);
    }
}

static double childrens_seconds(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
}

static duration time_command(const char *format, ...) BS_PRINTF(1, 2);
static duration time_command(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = bs_vformat(format, arguments);
    va_end(arguments);
    bs_strings words = {0};
    bs_buffer printed = {0};
    bs_strings_add(&words, BUILD_DIR "/blitsmith");
    bs_add_words(&words, line);
    duration start = {.wall = bs_seconds(), .processor = childrens_seconds()};
    bool good = bs_run_program(&words, &printed) == 0;
    duration taken = {.wall = bs_seconds() - start.wall, .processor = childrens_seconds() - start.processor};
    require(good, bs_buffer_text(&printed));
    bs_buffer_free(&printed);
    bs_strings_free(&words);
    free(line);
    return taken;
}

static uint32_t colour(int index) {
    static const uint32_t colours[] = {0x222244, 0xEE5533, 0xFFCC66, 0x44AA66, 0x3366CC, 0xFFFFFF, 0x884422};
    return BS_OPAQUE | colours[index % (int)BS_COUNT(colours)];
}

// Each frame is a body and a few smaller discs, so that no two are alike.
static bs_picture draw_sheet(void) {
    bs_picture sheet = bs_picture_new(COLUMNS * SIDE, ROWS * SIDE);
    bs_random random = {1};
    for (int frame = 0; frame < COLUMNS * ROWS; frame++) {
        uint32_t *corner = sheet.pixels + frame / COLUMNS * SIDE * sheet.width + frame % COLUMNS * SIDE;
        for (int blob = 0; blob < BLOBS; blob++) {
            int centre_x = blob ? 3 + bs_random_below(&random, 10) : 8;
            int centre_y = blob ? 3 + bs_random_below(&random, 10) : 8;
            int radius_squared = blob ? 4 + bs_random_below(&random, 10) : 40;
            uint32_t paint = colour(bs_random_below(&random, 7));
            for (int y = 0; y < SIDE; y++)
                for (int x = 0; x < SIDE; x++)
                    if ((x - centre_x) * (x - centre_x) + (y - centre_y) * (y - centre_y) <= radius_squared)
                        corner[y * sheet.width + x] = paint;
        }
    }
    return sheet;
}

static void save_sheet(const bs_picture *sheet) {
    bs_files files = {0};
    bs_encode_png(sheet, bs_files_add(&files, "rebuild/sheet.png"));
    require(bs_files_write(&files, &(bs_diagnostics){0}), "saving the sheet");
    bs_files_free(&files);
}

static void append(const char *path, const char *text) {
    FILE *file = fopen(path, "a");
    require(file && fputs(text, file) >= 0 && fclose(file) == 0, path);
}

static void remove_game(void) {
    bs_strings files = {0};
    bs_add_files_below(&files, "rebuild");
    BS_EACH(char *, file, files) {
        char *path = bs_join_path("rebuild", *file);
        bs_remove_file(path);
        free(path);
    }
    bs_strings_free(&files);
}

static void time_target(const char *target, const char *keys, const char *effort) {
    remove_game();
    time_command("new rebuild -t %s", target);
    append("rebuild/blitsmith.ini", "\n[art sheet]\nfrom = sheet.png\nframe = 16x16\n");
    append("rebuild/blitsmith.ini", keys);
    if (bs_is_file("rebuild/pictures.s"))
        append("rebuild/pictures.s", "        .include \"sheet.s\"\n");
    bs_picture sheet = draw_sheet();
    save_sheet(&sheet);
    duration first = time_command("build rebuild --effort %s", effort), worst = {0};
    for (int edit = 0; edit < EDITS;
         edit++) { // the middle of a frame at the start, in the middle and at the end
        int row = edit * (ROWS - 1) / (EDITS - 1), column = edit * (COLUMNS - 1) / (EDITS - 1);
        uint32_t *pixel = &sheet.pixels[(row * SIDE + SIDE / 2) * sheet.width + column * SIDE + SIDE / 2];
        *pixel = colour(*pixel == colour(0));
        save_sheet(&sheet);
        duration taken = time_command("build rebuild --effort %s", effort);
        worst.wall = BS_MAX(worst.wall, taken.wall);
        worst.processor = BS_MAX(worst.processor, taken.processor);
    }
    duration frame = time_command("compile -t %s rebuild/sheet.png --crop 0,0,16,16", target);
    printf("  %-8s %11.2f %10.2f %11.2f %28.2f\n", target, first.wall, worst.wall, worst.processor,
           frame.wall);
    bs_picture_free(&sheet);
}

void bench_rebuild(void) {
    const char *effort = getenv("BLITSMITH_EFFORT") ? getenv("BLITSMITH_EFFORT") : "0";
    printf("One pixel of a 300-frame sheet changes, at --effort %s, in seconds: the worst of %d must be "
           "under 4 (aim 1)\n",
           effort, EDITS);
    printf("  %-8s %11s %10s %11s %28s\n", "target", "first build", "rebuild", "processor",
           "a frame at the default effort");
    time_target("iigs", "palette =\nbackground =\nno-runtime = yes\n",
                effort); // so that its palette is searched
    time_target("gba", "", effort);
    time_target("easy68k", "scale =\n", effort);
}
