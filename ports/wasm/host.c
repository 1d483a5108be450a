// What src/base/posix does elsewhere, by way of a JavaScript host.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for fdopen

#include "base/host.h"
#include "ask.h"
#include "base/process.h"
#include "base/typing.h"

#include <emscripten.h>
#include <time.h>

#define POLL_SECONDS 0.005
#define TYPING_PATIENCE                                                                                      \
    1.0 // a pipe's writer is given time to start, so that a script's run comes out the same

enum { COULD_NOT_START = 127, STREAM_BUFFER = 1 << 16 };

// JavaScript's numbers have only 53 bits, so larger ones come as text.
static uint64_t large_number(const json_t *text) {
    return json_is_string(text) ? strtoull(json_string_value(text), NULL, 10) : 0;
}

bs_host_facts bs_host_examine(const char *path, bool follow_link) {
    json_t *facts = bs_js(ANY_THREAD, "examine", "[sb]", path, follow_link);
    if (!facts)
        return (bs_host_facts){.kind = BS_HOST_NOTHING};
    const char *kind = json_string_value(json_object_get(facts, "kind"));
    bs_host_facts found = {
        .kind = strcmp(kind, "file") == 0     ? BS_HOST_FILE
                : strcmp(kind, "folder") == 0 ? BS_HOST_FOLDER
                                              : BS_HOST_OTHER,
        .size = large_number(json_object_get(facts, "size")),
        .changed = (int64_t)large_number(json_object_get(facts, "changed")),
        .device = large_number(json_object_get(facts, "device")),
        .number = large_number(json_object_get(facts, "number")),
        .permissions = (unsigned)json_integer_value(json_object_get(facts, "permissions")),
    };
    json_decref(facts);
    return found;
}

FILE *bs_host_open(const char *path, const char *mode) {
    const char *flags = *mode == 'r' ? "r" : strchr(mode, 'x') ? "wx" : "w";
    int descriptor = (int)bs_js_number(bs_js(ANY_THREAD, "open", "[ss]", path, flags));
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, *mode == 'r' ? "r" : "w");
    if (stream) // with no file system of its own, Emscripten takes every stream for a terminal
        setvbuf(stream, NULL, _IOFBF, STREAM_BUFFER);
    return stream;
}

bool bs_host_may_write(const char *path) {
    return bs_js_succeeded(bs_js(ANY_THREAD, "checkWritable", "[s]", path));
}

bool bs_host_set_permissions(const char *path, unsigned permissions) {
    return bs_js_succeeded(bs_js(ANY_THREAD, "setPermissions", "[si]", path, (int)permissions));
}

bool bs_host_rename(const char *from, const char *to) {
    return bs_js_succeeded(bs_js(ANY_THREAD, "rename", "[ss]", from, to));
}

bool bs_host_remove(const char *path) {
    return bs_js_succeeded(bs_js(ANY_THREAD, "remove", "[s]", path));
}

bool bs_host_make_folder(const char *path) {
    return bs_js_succeeded(bs_js(ANY_THREAD, "makeFolder", "[s]", path));
}

bool bs_host_enter_folder(const char *path) {
    return bs_js_succeeded(bs_js(MAIN_THREAD, "enterFolder", "[s]", path));
}

void bs_host_list_folder(const char *path, bs_strings *names) {
    json_t *list = bs_js(ANY_THREAD, "listFolder", "[s]", path);
    for (size_t i = 0; i < json_array_size(list); i++)
        bs_strings_add(names, "%s", json_string_value(json_array_get(list, i)));
    json_decref(list);
}

char *bs_host_real_path(const char *path) {
    return bs_js_text(bs_js(ANY_THREAD, "realPath", "[s]", path));
}

int bs_host_lock(const char *folder) {
    return (int)bs_js_number(bs_js(ANY_THREAD, "lock", "[s]", folder));
}

void bs_host_unlock(int lock) {
    if (lock >= 0)
        json_decref(bs_js(ANY_THREAD, "unlock", "[i]", lock));
}

int64_t bs_host_calendar_nanoseconds(void) {
    json_t *now = bs_js(ANY_THREAD, "now", "[]");
    int64_t nanoseconds = (int64_t)large_number(now);
    json_decref(now);
    return nanoseconds;
}

double bs_host_steady_seconds(void) {
    return emscripten_get_now() / 1000;
}

void bs_host_sleep(double seconds) {
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (int32_t)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

int bs_host_processors(void) {
    return (int)bs_js_number(bs_js(ANY_THREAD, "processors", "[]"));
}

bool bs_host_is_terminal(FILE *stream) {
    return bs_js_succeeded(bs_js(ANY_THREAD, "isTerminal", "[i]", fileno(stream)));
}

char *bs_host_program_path(void) {
    return bs_js_text(bs_js(ANY_THREAD, "programPath", "[]"));
}

char *bs_host_data_folder(void) {
    char *folder = bs_js_text(bs_js(ANY_THREAD, "dataFolder", "[]"));
    return folder ? folder : bs_format(".");
}

// ---- Other programs ----

static json_t *list_of(const bs_strings *words) {
    json_t *list = json_array();
    BS_EACH(char *, word, *words)
        json_array_append_new(list, json_string(*word));
    return list;
}

char *bs_find_program(const char *name) {
    return bs_js_text(bs_js(ANY_THREAD, "findProgram", "[s]", name));
}

int bs_run_program(const bs_strings *words, bs_buffer *printed) {
    json_t *outcome = bs_js(ANY_THREAD, "runProgram", "[o]", list_of(words));
    if (!outcome) {
        bs_buffer_printf(printed, "%s\n", bs_js_complaint());
        return COULD_NOT_START;
    }
    int status = (int)json_integer_value(json_object_get(outcome, "status"));
    bs_buffer_printf(printed, "%s", json_string_value(json_object_get(outcome, "printed")));
    json_decref(outcome);
    return status;
}

int bs_start_program(const bs_strings *words, const char *folder, bool silenced) {
    fflush(NULL);
    return (int)bs_js_number(bs_js(MAIN_THREAD, "startProgram", "[osb]", list_of(words), folder, silenced));
}

int bs_await_program(int process) {
    if (process <= 0)
        return COULD_NOT_START;
    int status;
    while ((status = (int)bs_js_number(bs_js(MAIN_THREAD, "statusOfProgram", "[i]", process))) < 0)
        bs_host_sleep(POLL_SECONDS);
    return status;
}

void bs_stop_program(int process) {
    if (process > 0)
        json_decref(bs_js(MAIN_THREAD, "stopProgram", "[i]", process));
    bs_await_program(process);
}

// ---- Standard input ----

int bs_next_typed(bs_typing *typing, bool needed) {
    enum { NOT_YET = -2 };
    double until =
        bs_host_steady_seconds() + (typing->idle || bs_host_is_terminal(stdin) ? 0 : TYPING_PATIENCE);
    int byte;
    while ((byte = (int)bs_js_number(bs_js(MAIN_THREAD, "nextTyped", "[]"))) == NOT_YET &&
           (needed || bs_host_steady_seconds() < until))
        bs_host_sleep(POLL_SECONDS);
    typing->idle = byte == NOT_YET;
    typing->ended = byte == -1;
    return BS_MAX(byte, -1);
}

// A page runs many commands in one instance of the program, and calls this after each.
void bs_end_command(void);
void bs_end_command(void) {
    fflush(stdout);
    clearerr(stdin);
    clearerr(stdout);
}
