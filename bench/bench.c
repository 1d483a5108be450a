#include "bench.h"

#include "base/file.h"
#include "base/system.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static bs_buffer baselines;
static bs_strings cells;
static size_t columns;
static bool missed;
static const char *other_program;

static void give_up(const char *what) {
    fprintf(stderr, "benchmark: %s failed\n", what);
    exit(1);
}

void use_program(const char *path) {
    other_program = path;
}

_Noreturn void stop_with(const bs_diagnostics *diagnostics) {
    fprintf(stderr, "benchmark: %s\n", diagnostics->error);
    exit(1);
}

measurement run_blitsmith(const char *format, ...) {
    static json_t *json;
    va_list arguments;
    va_start(arguments, format);
    char *asked = bs_vformat(format, arguments), *line = bs_format("blitsmith|%s|--json|bench.json", asked),
         *rest = line;
    va_end(arguments);
    char *words[64];
    for (int i = 0; (words[i] = bs_next_word(&rest, "|")); i++)
        ;
    fflush(stdout);
    double start = bs_seconds();
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        if (strncmp(asked, "run|", 4) == 0) // its summary
            dup2(STDOUT_FILENO, STDERR_FILENO);
        execv(other_program ? other_program : BUILD_DIR "/blitsmith", words);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) != child || status != 0)
        give_up(asked);
    double seconds = bs_seconds() - start;
    json_decref(json);
    json = json_load_file("bench.json", 0, NULL);
    free(line);
    free(asked);
    double processor_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                               (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return (measurement){.seconds = seconds,
                         .processor_seconds = processor_seconds,
                         .megabytes = (double)usage.ru_maxrss / 1024,
                         .json = json};
}

double first_routine(const measurement *run, const char *key) {
    return json_number_value(json_object_get(json_array_get(json_object_get(run->json, "routines"), 0), key));
}

double run_figure(const measurement *run, const char *key, const char *inner) {
    json_t *value = json_object_get(run->json, key);
    return json_number_value(inner ? json_object_get(value, inner) : value);
}

const char *corpus_folder(void) {
    return getenv("BLITSMITH_CORPUS");
}

static void read_baselines(void) {
    bs_diagnostics diagnostics = {0};
    char *path = bs_format("%s/baselines.tsv", corpus_folder());
    if (!bs_read_text(path, &baselines, &diagnostics))
        give_up(path);
    for (char *rest = (char *)baselines.data, *line; (line = bs_next_line(&rest));) {
        for (char *cell; (cell = bs_next_word(&line, "\t"));)
            *BS_APPEND(cells) = cell;
        columns = columns ? columns : cells.count;
    }
    free(path);
}

size_t corpus_sprites(void) {
    return columns ? cells.count / columns - 1 : 0;
}

const char *baseline_text(size_t sprite, const char *column) {
    size_t at = 0;
    while (strcmp(cells.at[at], column) != 0)
        at++;
    return cells.at[(sprite + 1) * columns + at];
}

double baseline(size_t sprite, const char *column) {
    return strtod(baseline_text(sprite, column), NULL);
}

const char *verdict(bool met) {
    missed |= !met;
    return met ? "ok" : "MISSED";
}

#define PART(name) {#name, bench_##name},

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*run)(void);
    } parts[] = {BS_BENCHMARKS(PART)};
    if (corpus_folder() && *corpus_folder())
        read_baselines();
    else
        puts("Skipped: the comparisons on outside art. Set BLITSMITH_CORPUS to its folder.");
    if (chdir(BUILD_DIR "/bench") != 0)
        give_up("entering the build folder");
    bool found = false;
    for (size_t i = 0; i < BS_COUNT(parts); i++)
        if (argc < 2 || strcmp(argv[1], parts[i].name) == 0) {
            parts[i].run();
            found = true;
        }
    if (!found)
        give_up("finding a part of that name in bench/parts");
    return missed;
}
