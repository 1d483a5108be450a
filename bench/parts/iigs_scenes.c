// How many animated 16x16 characters the IIGS shows in front of a picture at 60 Hz: as a scene, and plainly.
#include "bench.h"

#include "base/file.h"
#include "base/process.h"
#include "base/tree.h"

#define CROWD SOURCE_DIR "/bench/iigs_crowd/"

enum { LARGEST_FILE = 1 << 20, FRAMES_PLAYED = 600, MUST = 16, AIM = 24 };

// The search for the most runs between these two counts. It gives 0 if it finds none that is steady.
static const struct {
    const char *name;
    int too_few, too_many;
} ways[] = {{"a scene", 12, 28}, {"compiled restore, then draw", 2, 10}, {"a masked loop", 0, 4}};

static bs_buffer build_disk(const char *sheet) {
    static const char *const names[] = {"blitsmith.ini", "main.c", "pictures.s", "plain.s", "picture.png"};
    bs_diagnostics diagnostics = {0};
    bs_files files = {0};
    bs_strings words = {0};
    for (size_t i = 0; i < BS_COUNT(names); i++) {
        bs_buffer *copy = bs_files_add(&files, bs_strings_add(&words, "crowd/%s", names[i]));
        stop_if(!bs_read_file(bs_strings_add(&words, CROWD "%s", names[i]), LARGEST_FILE, copy, &diagnostics),
                &diagnostics);
    }
    stop_if(!bs_read_file(sheet, LARGEST_FILE, bs_files_add(&files, "crowd/walker.png"), &diagnostics),
            &diagnostics);
    stop_if(!bs_make_folder("crowd", &diagnostics) || !bs_files_write(&files, &diagnostics), &diagnostics);
    bs_files_free(&files);
    bs_strings_free(&words);

    bs_strings command = {0};
    bs_buffer printed = {0};
    bs_strings_add(&command, BUILD_DIR "/blitsmith");
    bs_strings_add(&command, "build");
    bs_strings_add(&command, "crowd");
    if (bs_run_program(&command, &printed) != 0)
        stop_if(!bs_bad_input(&diagnostics, "%s", bs_buffer_text(&printed)), &diagnostics);
    bs_strings_free(&command);
    bs_buffer_free(&printed);

    bs_buffer disk = {0};
    stop_if(!bs_read_file("crowd/build/crowd.po", LARGEST_FILE, &disk, &diagnostics), &diagnostics);
    bs_diagnostics_free(&diagnostics);
    return disk;
}

// Gives the mean work in a pass, in milliseconds; or 0 if any frame was late, torn or flickering.
static double play(bs_buffer *disk, size_t way, int count) {
    static const char word[] = "Setting";
    uint8_t *setting = (uint8_t *)memmem(disk->data, disk->size, word, sizeof word) + sizeof word;
    setting[0] = (uint8_t)count;
    setting[1] = (uint8_t)way;
    bs_files files = {0};
    bs_buffer_add(bs_files_add(&files, "crowd.po"), disk->data, disk->size);
    bs_diagnostics diagnostics = {0};
    stop_if(!bs_files_write(&files, &diagnostics), &diagnostics);
    bs_files_free(&files);
    measurement run = run_blitsmith("run|crowd.po|--headless|--frames|%d", FRAMES_PLAYED);
    double faults = run_figure(&run, "late_frames", NULL) + run_figure(&run, "torn_frames", NULL) +
                    run_figure(&run, "flickered_frames", NULL);
    return faults > 0 ? 0 : run_figure(&run, "work", "mean") / 1000;
}

static void measure(const char *title, const char *sheet) {
    bs_buffer disk = build_disk(sheet);
    for (size_t way = 0; way < BS_COUNT(ways); way++) {
        int most = 0;
        double work = 0;
        for (int low = ways[way].too_few, too_many = ways[way].too_many; too_many - low > 1;) {
            int count = (low + too_many) / 2;
            double result = play(&disk, way, count);
            if (result > 0) {
                most = low = count;
                work = result;
            } else {
                too_many = count;
            }
        }
        printf("  %-18s %-28s %3d %9.2f ms  %s\n", way ? "" : title, ways[way].name, most, work,
               way ? "" : verdict(most >= MUST));
    }
    bs_buffer_free(&disk);
}

void bench_iigs_scenes(void) {
    printf("IIGS: the most 16x16 characters over a picture with no late, torn or flickering frame in %d, and "
           "the mean pass (must %d, aim %d)\n",
           FRAMES_PLAYED, MUST, AIM);
    measure("the starter's hero", CROWD "walker.png");
    static const char *const sheets[] = {"char-ninja-sheet", "monster-sheet"};
    for (size_t i = 0; i < BS_COUNT(sheets) && corpus_sprites(); i++) {
        char *path = bs_format("%s/art/%s.png", corpus_folder(), sheets[i]);
        measure(sheets[i], path);
        free(path);
    }
}
