// How long a game's author waits. These are times on the host's clock, so a miss does not fail the benchmark.
#include "bench.h"

#include "art/picture.h"
#include "base/file.h"
#include "base/process.h"
#include "base/system.h"
#include "base/text.h"
#include "base/tree.h"
#include "project/manifest.h"

#define PATIENCE 60.0

static bs_strings command(const char *arguments) {
    bs_strings words = {0};
    bs_strings_add(&words, BUILD_DIR "/blitsmith");
    bs_add_words(&words, arguments);
    return words;
}

static void require(bool good, const char *what) {
    if (!good) {
        fprintf(stderr, "benchmark: %s failed\n", what);
        exit(1);
    }
}

// The shortest of several runs.
static double seconds_of(const char *arguments, int runs) {
    bs_strings words = command(arguments);
    double least = PATIENCE;
    for (int i = 0; i < runs; i++) {
        bs_buffer printed = {0};
        double start = bs_seconds();
        require(bs_run_program(&words, &printed) == 0, arguments);
        double taken = bs_seconds() - start;
        least = BS_MIN(least, taken);
        bs_buffer_free(&printed);
    }
    bs_strings_free(&words);
    return least;
}

// Clears a bitmap's first opaque pixel, or adds a stroke to a drawing.
static void edit(const char *path) {
    bs_files files = {0};
    bs_buffer old = {0}, *new = bs_files_add(&files, path);
    bs_diagnostics diagnostics = {0};
    bs_picture picture;
    require(bs_read_file(path, BS_MAX_SOURCE_BYTES, &old, &diagnostics), path);
    if (bs_is_picture(old.data, old.size) && bs_read_picture(path, &picture, &diagnostics)) {
        size_t first = 0;
        while (picture.pixels[first] == picture.pixels[0])
            first++;
        picture.pixels[first] = picture.pixels[0];
        if (picture.indices)
            picture.indices[first] = picture.indices[0];
        bs_encode_png(&picture, new);
        bs_picture_free(&picture);
    } else {
        const char *text = bs_buffer_text(&old), *end = strstr(text, "</svg>");
        require(end, path);
        bs_buffer_printf(new, "%.*s<path stroke='white' d='M1 1H5'/>%s", (int)(end - text), text, end);
    }
    require(bs_files_write(&files, &diagnostics), path);
    bs_files_free(&files);
    bs_buffer_free(&old);
}

static void await_screenshot(void) {
    for (double start = bs_seconds(); !bs_is_file("seen.png"); bs_sleep(0.005))
        require(bs_seconds() - start < PATIENCE, "watching");
    remove("seen.png");
}

// From saving the sprite until the window, running at the machine's true speed, has shown a frame of play.
static double seconds_to_see(const char *image, const char *sprite) {
    measurement run = run_blitsmith("profile|%s|--frames|200", image);
    char *arguments =
        bs_format("build workflow --run --watch --quiet -- --screenshot seen.png --scale 1 --frames %.0f",
                  run_figure(&run, "first_frame", NULL) + 2);
    bs_strings words = command(arguments);
    int watcher = bs_start_program(&words, ".", true);
    await_screenshot();
    double start = bs_seconds();
    edit(sprite);
    await_screenshot();
    double seconds = bs_seconds() - start;
    bs_stop_program(watcher);
    bs_strings_free(&words);
    free(arguments);
    return seconds;
}

static void remove_game(void) {
    bs_strings files = {0};
    bs_add_files_below(&files, "workflow");
    BS_EACH(char *, file, files) {
        char *path = bs_format("workflow/%s", *file);
        remove(path);
        free(path);
    }
    bs_strings_free(&files);
}

static bool is_side_file(const char *path) {
    return strstr(path, ".elf") || strstr(path, ".sym") || strstr(path, ".lines");
}

static void time_starter(const char *name) {
    bs_strings texts = {0}, found = {0};
    remove_game();
    char *kind = bs_strings_add(&texts, "%s", name);
    const char *target = bs_next_word(&kind, "-"), *language = bs_next_word(&kind, "-");
    seconds_of(bs_strings_add(&texts, "new workflow -t %s -l %s --kind %s", target, language,
                              *kind ? kind : "plain"),
               1);
    double first = seconds_of("build workflow", 1), again = seconds_of("build workflow", 5);
    bs_manifest manifest = {0};
    bs_diagnostics diagnostics = {0};
    require(bs_read_manifest("workflow/" BS_MANIFEST_NAME, &manifest, &diagnostics), "reading the manifest");
    BS_EACH(const bs_section, section, manifest.sections) { // the first art is the sprite that moves
        const bs_entry *from = bs_find_entry(section, "from");
        if (!found.count && from)
            bs_strings_add(&found, "workflow/%.*s", (int)strcspn(from->value, " "), from->value);
    }
    bs_manifest_free(&manifest);
    bs_add_matches(&found, "workflow/build", "workflow.*");
    size_t image = 1;
    while (image < found.count && is_side_file(found.at[image]))
        image++;
    require(image < found.count, "finding the image");
    printf("  %-18s %6.2f %10.3f %15.2f\n", name, first, again, seconds_to_see(found.at[image], found.at[0]));
    bs_strings_free(&texts);
    bs_strings_free(&found);
}

void bench_workflow(void) {
    bs_strings starters = {0}, manifests = {0};
    setenv("SDL_VIDEODRIVER", "dummy", 1);
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    puts("Building, in seconds: with nothing changed must be under 0.2, and a changed sprite on screen under "
         "2");
    printf("  %-18s %6s %10s %15s\n", "starter", "first", "no change", "changed sprite");
    bs_add_matches(&starters, SOURCE_DIR "/starters", "*-*");
    BS_EACH(char *, path, starters)
        time_starter(bs_path_name(*path));
    bs_add_matches(&manifests, SOURCE_DIR "/games", "*/blitsmith.ini");
    BS_EACH(char *, path, manifests) {
        char *folder = bs_path_folder(*path);
        char *arguments =
            bs_format("build \"%s\" -o \"" BUILD_DIR "/games/%s\"", folder, bs_path_name(folder));
        printf("  %-18s %6s %10.3f\n", bs_path_name(folder), "", seconds_of(arguments, 5));
        free(arguments);
        free(folder);
    }
    printf(
        "  Starting the program: %.1f ms. A whole job, one small sprite for the IIGS at effort 0: %.1f ms\n",
        1000 * seconds_of("--version", 20),
        1000 * seconds_of("compile -t iigs \"" SOURCE_DIR
                          "/samples/coin.png\" --crop 0,0,12,12 --aligned --effort 0",
                          20));
    bs_strings_free(&starters);
    bs_strings_free(&manifests);
}
