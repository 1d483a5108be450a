#include "grade/grade.h"

#include "base/folder.h"
#include "base/text.h"
#include "base/tree.h"
#include "grade/attempt.h"
#include "report/json.h"

char *bs_guest_text(const uint8_t *bytes, size_t size) {
    json_t *json = bs_json_guest_text(bytes ? bytes : (const uint8_t *)"", size);
    char *text = bs_format("%s", json_string_value(json));
    json_decref(json);
    return text;
}

// Fit for a terminal and for XML: a line's end shows as \n, and any other control or non-character as "?".
static char *plain_text(const char *text) {
    char *valid = bs_guest_text((const uint8_t *)text, strlen(text));
    bs_buffer plain = {0};
    bs_buffer_extend(&plain, 0);
    for (const uint8_t *at = (const uint8_t *)valid; *at; at++) {
        bool is_wide_control = at[0] == 0xC2 && at[1] < 0xA0;
        bool is_non_character = at[0] == 0xEF && at[1] == 0xBF && at[2] >= 0xBE;
        if (*at == '\n')
            bs_buffer_printf(&plain, "\\n");
        else if (*at < ' ' || *at == 0x7F || is_wide_control || is_non_character)
            bs_buffer_printf(&plain, "?");
        else
            bs_buffer_add(&plain, at, 1);
        at += is_non_character ? 2 : is_wide_control;
    }
    free(valid);
    return (char *)plain.data;
}

void bs_add_failure(bs_verdict *verdict, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = bs_vformat(format, arguments);
    va_end(arguments);
    *BS_APPEND(verdict->failures) = plain_text(text);
    free(text);
}

// ---- Finding the programs ----

// The one that the cases name; else main.X68, or the folder's only source.
static char *program_in(const char *folder, const char *name) {
    const char *const patterns[] = {name ? name : "main.X68", name ? name : "*.X68"};
    char *program = NULL;
    for (size_t i = 0; i < BS_COUNT(patterns) && !program; i++) {
        bs_strings found = {0};
        if (bs_add_matches(&found, folder, patterns[i]) == 1)
            program = bs_format("%s", found.at[0]);
        bs_strings_free(&found);
    }
    return program;
}

static char *short_name(const char *path) {
    char *bare = bs_format("%s", path);
    for (size_t length = strlen(bare); length > 1 && strchr("/\\", bare[length - 1]);)
        bare[--length] = '\0';
    char *name = bs_is_folder(path) ? bs_format("%s", bs_path_name(bare))
                                    : bs_path_with_extension(bs_path_name(bare), "");
    free(bare);
    return name;
}

static void add_submissions(const bs_strings *paths, bs_grading *grading) {
    bs_strings names = {0};
    bool names_clash = false;
    BS_EACH(char *, path, *paths) {
        char *name = short_name(*path);
        names_clash |= bs_has_string(&names, name);
        *BS_APPEND(names) = name;
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *path = paths->at[i];
        const char *wanted = grading->cases.program;
        bs_submission *each = BS_APPEND(grading->submissions);
        each->name = plain_text(names_clash ? path : names.at[i]);
        each->program = bs_is_folder(path) ? program_in(path, wanted) : bs_format("%s", path);
        each->verdicts = bs_alloc(grading->cases.cases.count, sizeof *each->verdicts);
        if (!each->program)
            each->error =
                plain_text(wanted ? "The folder lacks the program that the cases name."
                                  : "The folder has no main.X68, and not just one other .X68 file.");
    }
    bs_strings_free(&names);
}

bool bs_prepare_grading(const char *cases, const bs_strings *paths, bs_grading *grading,
                        bs_diagnostics *diagnostics) {
    if (!bs_read_cases(cases, &grading->cases, diagnostics))
        return false;
    BS_EACH(char *, path, *paths)
        if (!bs_exists(*path))
            return bs_bad_input(diagnostics, "%s: there is no such submission.", *path);
    BS_EACH(const bs_case, each, grading->cases.cases)
        grading->points += each->points;
    add_submissions(paths, grading);
    return true;
}

// ---- Grading ----

typedef struct {
    bs_grading *grading;
    bs_settings options;
    bs_buffer *states; // one for each worker, kept for its memory
} grader;

typedef struct {
    const bs_grading *grading;
    const bs_submission *own;
} privacy;

// Submissions may share a folder with each other, and with the cases.
static bool may_read(void *context, const char *path) {
    const privacy *rules = context;
    BS_EACH(char *, answer, rules->grading->cases.answers)
        if (bs_same_file(path, *answer))
            return false;
    if (bs_same_file(path, rules->own->program))
        return true;
    BS_EACH(const bs_submission, other, rules->grading->submissions)
        if (other->program && bs_same_file(path, other->program))
            return false;
    return true;
}

static bs_machine *open_submission(const grader *work, bs_submission *submission, privacy *rules) {
    bs_file_log log = {0};
    bs_diagnostics diagnostics = {.files = &log};
    bs_machine *machine = bs_open_machine(submission->program, &work->options, true, &diagnostics);
    // This comes first, since an assembler's error would quote the file.
    BS_EACH(char *, path, log.read)
        if (!submission->error && !may_read(rules, *path))
            submission->error = plain_text("It includes another submission, or the cases.");
    if (!submission->error && !machine)
        submission->error = plain_text(diagnostics.error);
    bs_diagnostics_free(&diagnostics);
    bs_file_log_free(&log);
    if (!submission->error)
        return machine;
    bs_close_machine(machine);
    return NULL;
}

static void grade_submission(void *context, size_t index, int worker) {
    const grader *work = context;
    const bs_cases *cases = &work->grading->cases;
    bs_submission *submission = &work->grading->submissions.at[index];
    privacy rules = {.grading = work->grading, .own = submission};
    bs_machine *machine = submission->error ? NULL : open_submission(work, submission, &rules);
    if (!machine)
        return;
    machine->may_read = may_read;
    machine->may_read_context = &rules;
    if (cases->cases.count > 1)
        bs_save_state(machine, &work->states[worker]);
    for (size_t i = 0; i < cases->cases.count; i++) {
        if (i)
            bs_load_state(machine, &work->states[worker]);
        bs_run_case(&cases->cases.at[i], machine, &submission->verdicts[i]);
        submission->points += bs_has_passed(submission, i) ? cases->cases.at[i].points : 0;
    }
    bs_close_machine(machine);
}

// With no keys to come, a program that waits for more than was typed can be stopped at once.
static bool has_keys(const bs_cases *cases) {
    BS_EACH(const bs_case, each, cases->cases)
        if (each->frames || each->replay.steps.count)
            return true;
    return false;
}

void bs_grade(bs_grading *grading, const bs_workers *workers) {
    size_t count = (size_t)bs_worker_count(workers);
    grader work = {.grading = grading, .states = bs_alloc(count, sizeof(bs_buffer))};
    bs_settings_add_defaults(&work.options, &grading->cases.machine_options);
    if (!has_keys(&grading->cases))
        bs_settings_set(&work.options, "headless", "");
    bs_run_tasks(workers, "grading", grading->submissions.count, grade_submission, &work);
    for (size_t i = 0; i < count; i++)
        bs_buffer_free(&work.states[i]);
    free(work.states);
    bs_settings_free(&work.options);
}

void bs_grading_free(bs_grading *grading) {
    BS_EACH(bs_submission, each, grading->submissions) {
        for (size_t i = 0; i < grading->cases.cases.count; i++)
            bs_strings_free(&each->verdicts[i].failures);
        free(each->verdicts);
        free(each->name);
        free(each->program);
        free(each->error);
    }
    free(grading->submissions.at);
    bs_cases_free(&grading->cases);
}
